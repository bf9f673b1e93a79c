// Puts a session and those that it continues into one export.

import { readFileSync, statSync } from 'node:fs';
import type { Part } from '../../clients/client.ts';
import {
  CHANGES_PART,
  type ExportPart,
  ExportRefused,
  exportBytes,
  type Member,
  UNSAFE_IN_NAME,
} from '../../clients/export-file.ts';
import { learnFromPart, learnWithheld, scrubPart, type Tally } from '../../clients/export-scrub.ts';
import { ifPresent } from '../../core/io/files.ts';
import type { Facts } from '../../core/model/briefing.ts';
import { MAX_EXPORT_BYTES, type SentChanges } from '../../core/model/export.ts';
import type { Session } from '../../core/model/session.ts';
import { redact } from '../../core/secrets/redact.ts';
import { clipEnd } from '../../core/text/text.ts';
import type { Context } from '../../session/context.ts';
import { checkoutOf } from '../../session/project.ts';
import { readTranscript } from '../../session/read.ts';
import type { Transcript } from '../../session/transcript.ts';
import { withoutKnownSecrets } from './changes.ts';
import { encryptedIn } from './encrypted-files.ts';
import { learnKeys, partsToSend } from './guarded-files.ts';
import { refusing } from './open.ts';
import { workOf } from './own-files.ts';
import type { Uncommitted } from './patch.ts';

const TITLE_BYTES = 200;
/** The names are in the export's first line, which must stay short. */
const MAX_LEFT_OUT_NAMED = 100;
const LEFT_OUT_NAME_BYTES = 160;

export interface Built extends Tally {
  bytes: Buffer;
  /** With what was carried forward. */
  facts: Facts;
  sessions: { id: string; shortId: string; client: string; files: number }[];
  /** Files beside a transcript that are no text. */
  unreadable: string[];
  /** As they were packed. */
  changes: Uncommitted | undefined;
}

export async function buildExport(
  context: Context,
  session: Session,
  { redacts, changes: offered }: { redacts: boolean; changes: Uncommitted | undefined },
): Promise<Built> {
  const { view } = context;
  const { sessions, facts } = await workOf(context, session);
  const sources = await partsToSend(context, sessions, facts);
  const redactor = redacts ? context.redactor : undefined;
  const transcripts: Transcript[] = [];
  if (redactor) {
    await learnKeys(context, sessions, facts);
    for (const member of sessions) transcripts.push(await readTranscript(context, member));
  }
  const withheld = await encryptedIn(context, transcripts);
  const size = sources
    .flat()
    .reduce((sum, part) => sum + ('path' in part ? (ifPresent(() => statSync(part.path).size) ?? 0) : 0), 0);
  const tally = { secrets: 0, bulkBytes: 0 };
  const parts: ExportPart[] = [];
  const unreadable: string[] = [];
  const { bytes, changes } = refusing(session.shortId, view.lang, () => {
    if (size > MAX_EXPORT_BYTES) throw new ExportRefused({ type: 'size' });
    const files = sources.map(readParts);
    // To be redacted, each file is gone through twice.
    const toDo = files.flat().reduce((sum, { raw }) => sum + raw.length, 0) * (redactor ? 2 : 1);
    let done = 0;
    const begin = ({ length }: Buffer): void => {
      context.progress(done, toDo);
      done += length;
    };
    if (redactor) {
      for (const { format, raw } of files.flat()) {
        begin(raw);
        learnFromPart(format, raw, redactor, withheld);
      }
    }
    redactor?.learn(sessions.map((member) => context.client.indexedTitle(member)));
    const changes = offered && redactor ? withoutKnownSecrets(offered, redactor) : offered;
    // Only now, as a changed file may well share a line with an encrypted one.
    if (redactor) learnWithheld(withheld, redactor);
    const members = sessions.map((member, index) => {
      const before = tally.secrets;
      for (const { name, format, raw } of files[index] ?? []) {
        begin(raw);
        const content = scrubPart(format, raw, redactor, tally, withheld);
        if (content) parts.push({ session: index, name, content });
        else unreadable.push(name);
      }
      const isRedacted = tally.secrets > before || member.exported?.isRedacted === true;
      return { ...described(context, member, redacts), main: partName(sources[index]?.[0]?.name ?? ''), isRedacted };
    });
    const patches = changes?.files.map(({ patch }) => patch) ?? [];
    const patchParts = patches.length > 0 ? [{ name: CHANGES_PART, content: Buffer.concat(patches) }] : [];
    const sent = changes && describedChanges(changes, redacts);
    return { bytes: exportBytes({ sessions: members, changes: sent }, [...parts, ...patchParts]), changes };
  });
  const held = sessions.map(({ id, shortId, client }, index) => {
    return { id, shortId, client, files: parts.filter((part) => part.session === index).length };
  });
  return { ...tally, bytes, facts, sessions: held, unreadable, changes };
}

/** `format` is a name whose ending says how to read the part. */
function readParts(parts: Part[]): { name: string; format: string; raw: Buffer }[] {
  return parts.flatMap((part, index) => {
    const name = partName(part.name);
    const raw = 'path' in part ? ifPresent(() => readFileSync(part.path)) : Buffer.from(part.content);
    // A transcript that was named by its path may have any ending.
    return raw ? [{ name, format: index === 0 && 'path' in part ? '.jsonl' : name, raw }] : [];
  });
}

function partName(name: string): string {
  return name
    .replaceAll('\\', '/')
    .replace(UNSAFE_IN_NAME, '_')
    .replace(/^projects\/(?=[^/]+$)/, 'projects/_/');
}

function describedChanges({ base, files, leftOut }: Uncommitted, redacts: boolean): SentChanges | undefined {
  if (files.length + leftOut.length === 0) return undefined;
  const named = leftOut
    .slice(0, MAX_LEFT_OUT_NAMED)
    .map(({ path, why }) => ({ path: clipEnd(redacts ? redact(path) : path, LEFT_OUT_NAME_BYTES), why }));
  return { count: files.length, base, leftOut: named, unnamed: leftOut.length - named.length || undefined };
}

function described(context: Context, session: Session, redacts: boolean): Omit<Member, 'main' | 'isRedacted'> {
  const { cwd, startCwd, lastCwd, renamedFrom, branch, exported } = session;
  const safe = (text: string): string => (redacts ? context.redactor.redact(text, 'header') : text);
  const word = (text: string): string => text.replace(/^-|[^\w-]/g, '_').slice(0, 200);
  const title = context.client.indexedTitle(session);
  const checkout = exported ? exported.recordedCheckout : checkoutOf(context, session);
  return {
    client: session.client,
    id: word(session.id),
    shortId: word(session.shortId),
    cwd: safe(cwd),
    startCwd: safe(startCwd),
    lastCwd: safe(lastCwd),
    renamedFrom: renamedFrom && safe(renamedFrom),
    branch: branch && safe(branch),
    started: session.started,
    lastActive: session.lastActive,
    machineStarted: session.machineStarted,
    title: title && clipEnd(safe(title), TITLE_BYTES),
    checkout: checkout && safe(checkout),
    isImported: exported?.isImported || undefined,
  };
}
