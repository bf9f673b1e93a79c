import { findRepository } from '../../core/git/repository.ts';
import { startInspection } from '../../core/git/status.ts';
import type { Briefing, Choice } from '../../core/model/briefing.ts';
import type { Session } from '../../core/model/session.ts';
import { localSpelling } from '../../core/paths.ts';
import { DAY_MS } from '../../core/time.ts';
import type { Target } from '../../session/choose.ts';
import type { Context } from '../../session/context.ts';
import { projectAt } from '../../session/project.ts';
import { readAbridged } from '../../session/read.ts';
import type { Transcript } from '../../session/transcript.ts';
import { withChain } from '../../work/chain.ts';
import { type Reading, readingOf } from '../../work/facts.ts';
import { type CheckoutPaths, checkoutPaths, workspaceOf } from '../../work/paths/checkout-paths.ts';
import { receipt } from '../export/index.ts';
import { briefedMemory } from '../memory/index.ts';
import { isWorkLost } from '../recover/index.ts';
import { chooseTarget } from '../search/index.ts';
import { withEditsOnDisk } from './drift/cut-edits.ts';
import { findDrift } from './drift/drift.ts';
import { type RecordsOf, recordsIn } from './drift/recorded-file.ts';
import { unfinishedBehind } from './unfinished.ts';

/** Claude Code loads no more of MEMORY.md than this. */
const MEMORY_LINES = 200;
const EXPIRY_WARNING_MS = 5 * DAY_MS;

export async function briefingOf(context: Context, target: Target, page = 1): Promise<Briefing> {
  // Choosing may read a session, after which Node's own modules load more slowly.
  if (context.project.repository) await import('../../core/git/git.ts');
  const [session, choice] = await chooseTarget(context, target);
  return briefingFrom(context, session, choice, undefined, page === 1);
}

/** `transcript` is given by a person's viewer, whose look delivers no handoff. Nor does a later page. */
export async function briefingFrom(
  context: Context,
  session: Session,
  choice: Choice,
  transcript?: Transcript,
  isCounted = !transcript,
): Promise<Briefing> {
  const { client, host } = context;
  const directory = workspaceOf(context, session);
  const repository = findRepository(directory);
  const finishInspection = await startInspection(directory, repository);
  const reading = await readWork(context, session, transcript);
  const memory = client
    .memory(session, repository?.mainCheckout)
    .map(({ path, text }) => ({ path, text: text.split('\n', MEMORY_LINES).join('\n') }));
  const kept = await briefedMemory(context, projectAt(host, directory), { session, isCounted });
  const unfinished = choice.by === 'latest' ? await unfinishedBehind(context, reading.transcript) : [];
  const workspace = await finishInspection();
  const here = localSpelling(context.project.directory);
  const drift = await findDrift({ ...reading, workspace, here, started: session.started, now: host.now });
  // Another repository's files say nothing of the session's edits.
  const facts = drift.clone?.unrelated
    ? await withEditsOnDisk(reading.facts, { ...reading.paths, pathNow: () => undefined }, reading.recordsOf)
    : reading.facts;
  const isLost = await isWorkLost(context, reading, { drift, workspace });
  const expiry = client.expiry(session) ?? Infinity;
  const expires = expiry < host.now + EXPIRY_WARNING_MS ? expiry : undefined;
  const received = session.exported && (await receipt(context, session));
  return {
    ...facts,
    ...kept,
    choice,
    continuedIn: session.continuedIn,
    memory,
    unfinished,
    workspace,
    drift,
    isWorkLost: isLost,
    expires,
    received,
  };
}

/** A session's facts with those carried forward to it, and its cut-off edits held against the disk. */
export async function readWork(
  context: Context,
  session: Session,
  transcript?: Transcript,
): Promise<Reading & { paths: CheckoutPaths; recordsOf: RecordsOf }> {
  const own = readingOf(transcript ?? (await readAbridged(context, session)));
  const reading = { ...own, facts: await withChain(context, own) };
  const { files, openCalls } = reading.facts;
  const cutOff = openCalls.flatMap(({ change, subject }) => (change ? [subject] : []));
  const paths = checkoutPaths(context, session, [...files.read, ...files.changed, ...cutOff]);
  const recordsOf = recordsIn(context, own.work.ledger);
  return { ...reading, paths, recordsOf, facts: await withEditsOnDisk(reading.facts, paths, recordsOf) };
}
