// What a client has written lately that tsuzuki has never been tried with.
import {
  type ClientSetup,
  NAME_KINDS,
  type NameKind,
  type NoteName,
  type Survey,
} from '../../../clients/client-setup.ts';
import type { SessionFile } from '../../../core/model/session.ts';
import type { Context } from '../../../session/context.ts';
import { candidateFiles, withCaller } from '../../../session/find.ts';
import { reportWords } from '../words/reports.ts';
import { LISTED_NAMES, SURVEYED_SESSIONS } from './sample.ts';
import type { Finding } from './types.ts';

type Novelties = Record<NameKind | 'versions', string[]>;

/** Anything else could be a transcript's text, and is not printed. */
const NAME = /^[a-z_][\w./-]{0,80}$/i;

export async function formatFindings(
  { host, reopen, settings, view }: Context,
  { name: client, product, survey }: ClientSetup,
): Promise<Finding[]> {
  if (!survey) return [];
  const say = reportWords[view.lang].doctor;
  const look = async (context: Context): Promise<Finding[]> => {
    if (!context.client.hasData()) return [];
    const sessions = candidateFiles(withCaller(context), undefined)
      .filter((file) => file.client === client && !file.archive)
      .slice(0, SURVEYED_SESSIONS);
    const { versions, ...unknown } = await noveltiesIn(context, sessions, survey);
    const kinds = NAME_KINDS.filter((kind) => unknown[kind].length > 0);
    const lists = kinds.map((kind): [NameKind, string[]] => [kind, unknown[kind].slice(0, LISTED_NAMES)]);
    const findings: Finding[] = [];
    if (lists.length > 0) findings.push({ id: 'format', client, unknown, ...say.unknownNames(product, lists) });
    if (versions.length > 0) {
      const trouble = say.unknownVersions(product, versions.slice(0, LISTED_NAMES), survey.newestKnownVersion ?? '');
      findings.push({ id: 'version', client, ...trouble });
    }
    if (findings.length > 0) return findings;
    return [{ id: 'format', client, unknown, message: say.formatKnown(product, sessions.length) }];
  };
  // A store that cannot be read has a finding of its own.
  return reopen({ ...settings, client }, look, Object.create(host, { err: { value: () => {} } }));
}

async function noveltiesIn({ attempt }: Context, sessions: SessionFile[], survey: Survey): Promise<Novelties> {
  const known = new Map(NAME_KINDS.map((kind) => [kind, new Set(survey.known[kind].split(/\s+/))]));
  const found: Novelties = { types: [], tools: [], fields: [], versions: [] };
  const note: NoteName = (kind, value, tool) => {
    const name = typeof value === 'string' ? value : '?';
    if (kind === 'versions') {
      const number = /^\d+\.\d+\.\d+/.exec(name)?.[0];
      if (number && isNewer(number, survey.newestKnownVersion ?? number)) found.versions.push(number);
    } else if (!known.get(kind)?.has(name)) {
      const parts = tool ? [tool, name] : [name];
      found[kind].push(parts.map((part) => (NAME.test(part) ? part : '?')).join('.'));
    }
  };
  await attempt(() => survey.noteNames(sessions, note));
  for (const kind of [...NAME_KINDS, 'versions'] as const) found[kind] = [...new Set(found[kind])].sort();
  return found;
}

function isNewer(version: string, other: string): boolean {
  const [ours = '', theirs = ''] = [version, other].map((text) =>
    text.replace(/\d+/g, (part) => part.padStart(9, '0')),
  );
  return ours > theirs;
}
