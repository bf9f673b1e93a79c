// What the argument of `show` names.

import { EXIT, TsuzukiError } from '../../core/errors.ts';
import type { RecordView, Session, SessionFile } from '../../core/model/session.ts';
import { INPUT_LOG, parseRef, refMaker } from '../../core/ref.ts';
import type { Period } from '../../core/time.ts';
import { namedSession, openNamed, sessionsNamed } from '../../session/choose.ts';
import { type Context, shellWord } from '../../session/context.ts';
import { namesPath, onlyOne } from '../../session/find.ts';
import { timeIn } from '../../session/period.ts';

export interface Place {
  session: Session;
  /** The transcript: the session's, or a subagent's. */
  path: string;
  /** The part of a ref that names the subagent. */
  agent: string | undefined;
  /** How a later command names this transcript. */
  handle: string;
  /** Options that a later command needs to find it. */
  options: string;
  record?: RecordView & { at: number; ref: string };
  time?: Period;
}

/** `named` is `--session`, for a transcript that its short id does not single out or that lies outside the data directory. */
export async function placeOf(context: Context, target: string, named: string | undefined): Promise<Place> {
  const options = named === undefined ? '' : ` --session ${shellWord(named)}`;
  const [, name = target, when] = /^([^\\/]+?)[@＠](.+)$/.exec(target) ?? [];
  const ref = when === undefined && !/[\\/]/.test(target) ? parseRef(target) : undefined;
  if (ref) return { ...(await recordPlace(context, target, ref, named)), options };

  const isPath = namesPath(name) || name === context.named?.name;
  const [id = name, agent] = isPath ? [] : name.split('.');
  const session = await namedSession(context, named ?? id, id);
  const path =
    agent === undefined || session.gone ? session.path : await context.client.agentPath(session, agent.toLowerCase());
  if (!path) throw new TsuzukiError(EXIT.notFound, context.view.say.problems.unknownRef(target));
  const place = { session, path, agent: session.gone ? INPUT_LOG : agent, handle: handleOf(session, agent) };
  return {
    ...place,
    options: isPath ? ` --session ${shellWord(name)}` : options,
    time: when === undefined ? undefined : timeIn(context, session, when),
  };
}

async function recordPlace(
  context: Context,
  target: string,
  ref: NonNullable<ReturnType<typeof parseRef>>,
  named: string | undefined,
): Promise<Omit<Place, 'options'>> {
  const { client, view } = context;
  const { agent, at } = ref;
  // Two sessions can share a short id, but hardly also a record's offset.
  const found: { id: string; file: SessionFile | Session; path: string; record: RecordView }[] = [];
  const { unknownRef, deletedTranscript, missingTranscript } = view.say.problems;
  const missing = new TsuzukiError(EXIT.notFound, missingTranscript(target, client.dataDirectory));
  const files = await sessionsNamed(context, named ?? ref.session, ref.session).catch((error: unknown) => {
    throw named === undefined && error instanceof TsuzukiError && error.exitCode === EXIT.notFound ? missing : error;
  });
  const gone = files.find((file) => 'gone' in file);
  if (gone && agent !== INPUT_LOG) throw new TsuzukiError(EXIT.notFound, deletedTranscript(target, gone.shortId));
  for (const file of files) {
    if ('gone' in file !== (agent === INPUT_LOG)) continue;
    const path = agent === undefined || 'gone' in file ? file.path : await client.agentPath(file, agent);
    const record = path && (await client.recordAt(file, path, at));
    if (record) found.push({ id: file.id, file, path, record });
  }
  if (found.length === 0) throw new TsuzukiError(EXIT.notFound, unknownRef(target));
  const { file, path, record } = onlyOne(context, ref.session, found);
  const session = await openNamed(context, file);
  return {
    session,
    path,
    agent,
    handle: handleOf(session, agent),
    record: { ...record, at, ref: refMaker(file.shortId, agent)(at) },
  };
}

function handleOf({ shortId }: Session, agent: string | undefined): string {
  return agent === undefined ? shortId : `${shortId}.${agent}`;
}
