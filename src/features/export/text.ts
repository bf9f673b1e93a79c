// What an export holds, for the sender to look at first.

import { basename } from 'node:path';
import { LEFT_OUT_REASONS, type LeftOut } from '../../core/model/export.ts';
import { bullet, code, type Inline, joined, paragraph, serialise, words } from '../../core/text/markdown.ts';
import { byteSize } from '../../core/words/counted.ts';
import type { View } from '../../core/words/view.ts';
import { shellWord } from '../../session/context.ts';
import { exportWords } from './words.ts';

const NAMES_SHOWN = 40;

export interface ExportSummary {
  path: string;
  /** The path as a shell word. */
  handle: string;
  bytes: number;
  redacted: boolean;
  secrets: number;
  bulkBytes: number;
  sessions: { id: string; shortId: string; client: string; files: number }[];
  unreadable: string[];
  title: string;
  requests: number;
  agents: number;
  hasPlan: boolean;
  changes: { base: string | undefined; files: string[]; leftOut: LeftOut[] } | undefined;
}

export function renderExport(summary: ExportSummary, view: View): string {
  const { path, handle, sessions, changes, unreadable } = summary;
  const { say } = view;
  const own = exportWords[view.lang];
  const names = (paths: string[]): Inline => [
    joined(
      paths.slice(0, NAMES_SHOWN).map((name) => code(name, 200)),
      say.comma,
    ),
    paths.length > NAMES_SHOWN && say.andMore(paths.length - NAMES_SHOWN),
  ];
  const [first, ...earlier] = sessions.map(({ shortId, client }) => joined([words(shortId), client], ' · '));
  const leftOut = LEFT_OUT_REASONS.map((why): Inline => {
    const paths = changes?.leftOut.flatMap((file) => (file.why === why ? [file.path] : [])) ?? [];
    return paths.length > 0 && [own.leftOut[why], names(paths)];
  });
  const lines: Inline[] = [
    [own.session, first, ' · ', words(summary.title, 120)],
    earlier.length > 0 && [own.earlier, joined(earlier, say.comma)],
    own.holds(summary),
    summary.redacted ? own.redacted(summary.secrets) : own.notRedacted,
    summary.bulkBytes > 0 && own.bulk(byteSize(summary.bulkBytes)),
    unreadable.length > 0 && [own.unreadable, names(unreadable)],
    !changes && own.withoutChanges,
    changes?.files.length === 0 && changes.leftOut.length === 0 && own.noChanges,
    !!changes?.files.length && [own.changes(changes.base?.slice(0, 12)), names(changes.files)],
    ...leftOut,
  ];
  const looks = [`show ${handle} --view full --no-redact`, !!changes?.files.length && `changes --session ${handle}`];
  return [
    paragraph(own.wrote[0], code(path, 1000), own.wrote[1](byteSize(summary.bytes))),
    ...lines.filter(Boolean).map((line) => bullet(line)),
    paragraph(
      own.look,
      joined(
        looks.map((args) => args && code(`tsuzuki ${args}`)),
        say.comma,
      ),
      '\n',
      own.receive,
      code(`tsuzuki --session ${shellWord(`./${basename(path)}`)}`),
    ),
  ]
    .map((block, index, { length }) => `${index === length - 1 ? '\n' : ''}${serialise(block)}`)
    .join('');
}
