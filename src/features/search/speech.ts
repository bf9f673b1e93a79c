// What was said in a session, as every search sees it. It depends on that session alone, so it can be kept between calls.

import { Sieve } from '../../core/io/sieve.ts';
import { hasNewMarks, withMarksHidden } from '../../core/matching/visible.ts';
import type { Mark } from '../../core/model/mark.ts';
import type { Label, Speaker } from '../../core/model/search.ts';
import type { Role, Session } from '../../core/model/session.ts';
import { withoutBriefings } from '../../core/own-output.ts';
import { cleanerOf } from '../../core/secrets/cleaner.ts';
import { MARK } from '../../core/secrets/redact.ts';
import { hidden, Redactor } from '../../core/secrets/redactor.ts';
import { kept } from '../../session/cache.ts';
import type { Context } from '../../session/context.ts';
import { type Line, linesOf } from '../../session/lines.ts';
import { readTranscript } from '../../session/read.ts';
import { scanRecords } from '../../session/records.ts';
import { type Conversation, conversationsOf, entriesOf, type Transcript } from '../../session/transcript.ts';
import type { SessionSources } from './scope.ts';

interface Redacted {
  /** The marks of redaction in it match nothing. `withMarksShown` makes it fit to print. */
  text: string;
  isRedacted?: boolean | undefined;
}

export interface Said extends Redacted {
  speaker: Speaker;
  mark?: Mark | undefined;
  /** Which of the session's conversations it belongs to. 0 is its own. */
  conversation: number;
  /** Set if the record lies in this agent's file. */
  agentId?: string | undefined;
  at: number;
  time: number;
  branch?: string | undefined;
}

export interface Speech {
  said: Said[];
  labels: (Redacted & { label: Label })[];
}

const SILENCE: Speech = { said: [], labels: [] };

export async function speechOf(context: Context, from: SessionSources): Promise<Speech> {
  const read = (own: Context): Promise<Speech> => readSpeech(own, from);
  const speech = (await context.attempt(() => kept(context, 'speech', { ...from.file }, read))) ?? SILENCE;
  for (const item of [...speech.said, ...speech.labels]) if (item.isRedacted) item.text = withMarksHidden(item.text);
  return speech;
}

/** Speech is redacted by what its own session gives away. This hides what the other sessions read so far do. */
export function withoutKnownSecrets({ settings, redactor }: Context, text: string): string {
  const spans = settings.redact && redactor.size > 0 ? redactor.secretsIn(text, '', []) : [];
  return spans.length > 0 ? hidden(text, spans, withMarksHidden(MARK)) : text;
}

/**
 * For a search, which keeps the secrets that it learns to itself. If the call knew them,
 * "nothing found for [redacted]" would confirm a guess.
 */
export function withOwnRedactor(context: Context): Context {
  const redactor = new Redactor();
  return { ...context, ...cleanerOf(context.settings.redact ? redactor : undefined), redactor, studied: new Set() };
}

async function readSpeech(context: Context, from: SessionSources): Promise<Speech> {
  const session = await context.client.probe(from.file);
  if (!session.hasRequest) return SILENCE;
  const transcript = await readTranscript(context, { ...session });
  const told = await saidIn(context, session, transcript, from);
  const said = told.concat(await saidBeside(context, transcript, from, told));
  const labels = labelsOf(transcript, said, context.client.indexedTitle(session));
  const all = [...said, ...labels];
  // This redactor has read no other session.
  const { clean } = cleanerOf(context.settings.redact ? context.redactor : undefined);
  for (const [index, text] of clean(all.map((item) => item.text)).entries()) {
    const item = all[index];
    if (item) Object.assign(item, { text, isRedacted: hasNewMarks(text, item.text) || undefined });
  }
  return { said, labels };
}

async function saidIn(
  context: Context,
  session: Session,
  transcript: Transcript,
  { sources, modified }: SessionSources,
): Promise<Said[]> {
  const said: Said[] = [];
  for (const [index, conversation] of conversationsOf(transcript).entries()) {
    let { branch } = session;
    for (const line of conversation.turns.flatMap(linesOf)) {
      const { at, mark, agentId = conversation.agentId } = line;
      const path = (line.agentId && sources.find((source) => source.agentId === agentId)?.path) || conversation.path;
      const spoken = await spokenIn(context, session, conversation, line);
      if (!spoken?.text) continue;
      const stamp = await context.client.stampAt(session, path, at);
      branch = stamp.branch ?? branch;
      const speaker = index === 0 ? spoken.speaker : 'subagent';
      const text = withoutBriefings(spoken.text);
      said.push({ text, speaker, mark, conversation: index, agentId, at, time: stamp.time ?? modified, branch });
    }
  }
  return said;
}

async function spokenIn(
  { client }: Context,
  session: Session,
  { path }: Conversation,
  { speaker, text, entry }: Line,
): Promise<Pick<Said, 'speaker' | 'text'> | undefined> {
  if (speaker !== 'call') return speaker === 'client' ? undefined : { speaker, text: text() };
  if (entry.kind !== 'call' || entry.action.type !== 'plan') return undefined;
  // Some clients have the model say its plan, and others have it call a tool.
  const { passages = [] } = (await client.recordAt(session, path, entry.at)) ?? {};
  const isSaid = passages.length > 0 && passages.every(({ role }) => role === 'assistant');
  return isSaid ? { speaker: 'assistant', text: entry.action.text } : undefined;
}

/** What is said in the session's other files, such as an earlier turn's answer that the client wrote only there. */
async function saidBeside(
  context: Context,
  transcript: Transcript,
  { sources }: SessionSources,
  known: Said[],
): Promise<Said[]> {
  const conversations = conversationsOf(transcript);
  const read = new Set(conversations.map(({ agentId }) => agentId));
  const unread = sources.filter(({ agentId }) => !read.has(agentId));
  const keys = new Set(unread.length > 0 ? known.map(({ time, text }) => `${time} ${text}`) : []);
  const said: Said[] = [];
  for (const [index, source] of unread.entries()) {
    const place = { conversation: conversations.length + index, agentId: source.agentId };
    await scanRecords(context, source, new Sieve(), false, ({ at, time = source.modified, branch, ...record }) => {
      for (const passage of record.passages) {
        const speaker = speakerOf(passage.role, record.bySubagent);
        const text = withoutBriefings(passage.text);
        if (speaker && speaker !== 'tool' && !keys.has(`${time} ${text}`))
          said.push({ ...place, text, speaker, at, time, branch });
      }
    });
  }
  return said;
}

export function speakerOf(role: Role, bySubagent: boolean): Speaker | undefined {
  if (role === 'call' || role === 'result') return 'tool';
  if (role === 'client' || role === 'title') return undefined;
  return bySubagent ? 'subagent' : role;
}

function labelsOf(transcript: Transcript, said: Said[], indexedTitle: string | undefined): Speech['labels'] {
  const labels = new Map<string | undefined, Label>(said.map(({ branch }) => [branch, 'branch']));
  for (const { turns } of conversationsOf(transcript)) {
    for (const { action } of entriesOf(turns, 'call')) if (action.type === 'edit') labels.set(action.path, 'file');
  }
  labels.set(transcript.title, 'title').set(indexedTitle, 'title');
  return [...labels].flatMap(([text, label]) => (text ? { label, text } : []));
}
