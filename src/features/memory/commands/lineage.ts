import { basename, dirname } from 'node:path';
import * as z from 'zod/mini';
import { MemoryError } from '../../../core/model/memory.ts';
import type { Message } from '../../../core/model/search.ts';
import { pathKey } from '../../../core/paths.ts';
import { refMaker } from '../../../core/ref.ts';
import { command } from '../../../session/command/command.ts';
import { flag, OUTPUT, operand, project, SOURCES } from '../../../session/command/fields.ts';
import { type Context, shellWord } from '../../../session/context.ts';
import { messagesOf } from '../../../session/lines.ts';
import { readConversation } from '../../../session/read.ts';
import { turnAt } from '../../../session/transcript.ts';
import { anchorTracer, type Moment } from '../anchors.ts';
import { renderLineage, type Traced } from '../lineage-text.ts';
import { noteFiles, readNote } from '../notes.ts';
import { nameOfFile } from '../store/store.ts';
import { lineageWords } from '../words/lineage.ts';

export default command({
  words: lineageWords,
  examples: ['tsuzuki lineage decisions', 'tsuzuki lineage decisions --deep'],
  input: z.object({ note: operand('document'), deep: flag(), project, ...SOURCES, ...OUTPUT }),
  quoting: 'withoutBriefings',
  run: ({ note, deep = false }, context) => trace(context, note, deep),
  layout: 'markdown',
  text: ({ paths, anchors }, view, { input: { note, deep } }) =>
    renderLineage(paths, anchors, deep ? undefined : `lineage ${shellWord(note)} --deep`, view),
  json: async ({ anchors }) => (await import('../json.ts')).memoryJson({ anchors }),
});

/** A note's anchors and, if `deep`, what was said at each. */
async function trace(context: Context, typed: string, deep: boolean): Promise<{ paths: string[]; anchors: Traced[] }> {
  const { own, indexed } = noteFiles(context);
  const wanted = nameOfFile(pathKey(typed));
  const paths = [...own, ...indexed].filter(
    (path) =>
      `/${nameOfFile(pathKey(path))}`.endsWith(`/${wanted}`) ||
      (wanted === 'handoff' && basename(dirname(path)) === wanted),
  );
  if (paths.length === 0) throw new MemoryError({ type: 'missing', name: typed });
  const follow = anchorTracer(context);
  const traced: Traced[] = [];
  for (const file of paths) {
    for (const anchor of readNote(file).anchors) {
      const moment = await follow(anchor);
      const found = 'why' in moment ? undefined : moment;
      const quotes = found && deep ? await saidAt(context, found) : [];
      traced.push({
        file,
        line: anchor.line,
        anchor: anchor.text,
        ref: found?.ref ?? null,
        problem: 'why' in moment ? moment.why : null,
        isElsewhere: 'why' in moment && moment.kind === 'elsewhere',
        quotes,
      });
    }
  }
  return { paths, anchors: traced };
}

/** The request of that turn, and the messages on either side of the moment. */
async function saidAt(context: Context, { session, source, at }: Moment): Promise<Message[]> {
  const conversation = await readConversation(context, session, { agent: source.agentId, path: source.path, at });
  const said = messagesOf(conversation.turns);
  const entries = turnAt(conversation, at)?.entries ?? [];
  const turn = said.filter(({ entry }) => entries.includes(entry));
  const near = [
    turn[0],
    ...said.filter((line) => line.at <= at).slice(-3),
    said.find((line) => line.at > at && turn.includes(line)),
  ];
  return said
    .filter((line) => near.includes(line))
    .map((line) => ({
      speaker: line.speaker === 'user' ? 'user' : 'assistant',
      text: line.text(),
      mark: line.mark,
      ref: refMaker(session.shortId, line.agentId ?? source.agentId)(line.at),
    }));
}
