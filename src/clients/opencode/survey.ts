// The names in OpenCode's messages, for the doctor. No transcript text leaves here.
import type { Host } from '../../core/host.ts';
import { isObject } from '../../core/io/json-lines.ts';
import type { SessionFile } from '../../core/model/session.ts';
import type { NoteName } from '../client-setup.ts';
import { anything, reader, text } from '../fields.ts';
import { catalogOf, storesIn } from './catalog.ts';
import { READ_TOOLS } from './known.ts';

const SURVEYED_MESSAGES = 200;
const READ_TOOL_NAMES = new Set(READ_TOOLS.split(' '));

const readPart = reader({ type: text, tool: text, name: text, state: anything });
const readState = reader({ metadata: anything });

export async function noteNames(host: Host, home: string, sessions: SessionFile[], note: NoteName): Promise<void> {
  // Listing the sessions has already warned of a store that cannot be read.
  const ignore = (): void => {};
  const stores = await storesIn(home, host, ignore);
  try {
    const catalog = catalogOf(stores, ignore);
    for (const { info, store } of sessions.flatMap(({ id }) => catalog?.get(id) ?? [])) {
      for (const { type, parts } of store.messages(info).slice(-SURVEYED_MESSAGES)) {
        if (type) note('types', type);
        for (const part of parts.filter(isObject)) notePart(part, note);
      }
    }
  } finally {
    for (const store of stores) store.close?.();
  }
}

function notePart(part: unknown, note: NoteName): void {
  const { type = '?', name = '', tool = name, state } = readPart(part);
  note('types', `part/${type}`);
  if (type !== 'tool') return;
  // An MCP tool is named `<server>_<tool>`.
  if (!tool.includes('_')) note('tools', tool);
  const { metadata } = readState(state);
  if (READ_TOOL_NAMES.has(tool) && isObject(metadata))
    for (const field of Object.keys(metadata)) note('fields', field, tool);
}
