// Every response of a period, once, with the session that made it.

import { ifReadable, stateOfFiles } from '../../core/io/files.ts';
import type { Session } from '../../core/model/session.ts';
import type { Usage, UsageSource } from '../../core/model/usage.ts';
import { once } from '../../core/once.ts';
import { forgetGone, kept } from '../../session/cache.ts';
import type { Context } from '../../session/context.ts';
import { candidateFiles, probe, withCaller } from '../../session/find.ts';
import { belongsTo, type Project } from '../../session/project.ts';
import { pricer } from './prices.ts';

export interface Response {
  usage: Usage;
  session: Session;
  /** Undefined for a model with no price. */
  cost: number | undefined;
}

/** Pricing takes longer than all else, so a response's last record is kept with its cost at the time of its first. */
type Costed = Usage & { priced?: { time: number; cost: number | undefined } };
type CostOf = (usage: Usage) => Promise<number | undefined>;

interface Holder {
  source: UsageSource;
  session: Session;
}

/** One record of a response. */
interface Claim extends Holder {
  usage: Usage;
}

export async function responsesSince(context: Context, since: number, project?: Project): Promise<Response[]> {
  forgetGone(context);
  const holders = await holdersOf(context, since);
  // The list of prices is slow to load, and kept costs do without it.
  const loadPricer = once(() => pricer(context.config.prices));
  const costOf: CostOf = async (usage) => (await loadPricer())(usage);
  const usageIn = usageReader(context, holders, costOf);
  const responses = new Map<string, { claim: Claim; fullest: Costed }>();
  // A copy's original may lie outside the period or the project.
  const namedMakers = new Set<string | undefined>();
  const restampedIn = new Set<string>();
  const read = async ({ source, session }: Holder): Promise<void> => {
    const count = (given: Costed): void => {
      const usage = { ...given, time: given.time || session.lastActive };
      const claim = { source, session, usage };
      const known = responses.get(usage.id) ?? { claim, fullest: usage };
      if (comesFirst(claim, known.claim)) known.claim = claim;
      if (usage.output >= known.fullest.output) known.fullest = usage;
      responses.set(usage.id, known);
      namedMakers.add(usage.madeBy);
      if (usage.mayBeRestamped) restampedIn.add(session.cwd);
    };
    for (const usage of await usageIn(session, source)) count(usage);
  };

  const sessions = new Set(holders.map(({ session }) => session));
  const inScope = new Set([...sessions].filter((session) => !project || belongsTo(session, project)));
  const isWanted = ({ source, session }: Holder): boolean =>
    inScope.has(session) && Math.max(source.modified, session.lastActive) >= since;
  const wanted = holders.filter(isWanted);
  for (const [index, holder] of wanted.entries()) {
    context.progress(index, wanted.length);
    await read(holder);
  }
  const mayHoldOriginals = ({ session }: Holder): boolean =>
    namedMakers.has(session.id) || restampedIn.has(session.cwd);
  for (const holder of holders.filter((holder) => !isWanted(holder) && mayHoldOriginals(holder))) await read(holder);

  const found: Response[] = [];
  for (const { claim, fullest } of responses.values()) {
    const { time } = claim.usage;
    if (time < since || !inScope.has(claim.session)) continue;
    const usage = { ...fullest, time };
    const cost = fullest.priced?.time === time ? fullest.priced.cost : await costOf(usage);
    found.push({ session: claim.session, usage, cost });
  }
  return found;
}

/** All of a session's files are read, and kept, together. */
function usageReader(
  context: Context,
  holders: Holder[],
  costOf: CostOf,
): (session: Session, source: UsageSource) => Promise<Costed[]> {
  const sourcesOf = new Map<Session, UsageSource[]>(holders.map(({ session }) => [session, []]));
  for (const { session, source } of holders) sourcesOf.get(session)?.push(source);
  const known = new Map<UsageSource, Costed[] | undefined>();
  return async (session, wanted) => {
    if (known.has(wanted)) return known.get(wanted) ?? [];
    const sources = sourcesOf.get(session) ?? [];
    const derive = async ({ attempt, client }: Context): Promise<Costed[][]> => {
      const lists = sources.map((): Costed[] => []);
      for (const [index, source] of sources.entries())
        await attempt(() => client.usage(source, (usage) => lists[index]?.push(usage)));
      const records = lists.flat();
      const firstTimes = new Map(records.toReversed().map(({ id, time }) => [id, time]));
      for (const last of new Map(records.map((usage) => [usage.id, usage])).values()) {
        const time = firstTimes.get(last.id);
        if (time) last.priced = { time, cost: await costOf({ ...last, time }) };
      }
      return lists;
    };
    // Responses also lie in files that reading the session leaves alone. An archived copy's are unpacked anew each time.
    const others = session.archive ? sources.length : ifReadable(() => stateOfFiles(sources.map(({ path }) => path)));
    const lists = await kept(context, 'usage', session, derive, { alsoOn: [others, context.config.prices] });
    for (const [index, source] of sources.entries()) known.set(source, lists[index]);
    return known.get(wanted) ?? [];
  };
}

/** Sessions with no request count too, and so does the one that started this server. */
async function holdersOf(context: Context, since: number): Promise<Holder[]> {
  const { client, attempt } = context;
  // An archived session would have to be unpacked.
  const files = candidateFiles(withCaller(context), undefined).filter(
    (file) => !file.archive || file.modified >= since,
  );
  const holders: Holder[] = [];
  for (const file of files) {
    const session = await attempt(() => probe(context, file));
    const { path, modified, size } = file;
    if (session) holders.push({ session, source: { session: file, agentId: undefined, path, modified, size } });
  }
  const byId = new Map(holders.map(({ session }) => [session.id, session]));
  for (const source of await client.usageSources(files)) {
    const session = byId.get(source.session.id) ?? goneSessionOf(source);
    session.cwd ||= source.cwd ?? '';
    byId.set(session.id, session);
    holders.push({ source, session });
  }
  return holders;
}

function goneSessionOf({ session, modified }: UsageSource): Session {
  const place = { cwd: '', startCwd: '', lastCwd: '', branch: undefined };
  const times = { started: undefined, lastActive: modified };
  return { ...session, ...place, ...times, hasRequest: false, machineStarted: false, gone: true };
}

/** What tells an original from a copy, surest first. The lower value is the original's. */
const EVIDENCE: ((claim: Claim) => number | string)[] = [
  ({ usage, session }) => Number(usage.madeBy !== undefined && usage.madeBy !== session.id),
  ({ usage }) => usage.time,
  ({ usage }) => Number(usage.madeBy === undefined),
  ({ source }) => Number(source.agentId !== undefined),
  ({ session }) => session.started ?? Infinity,
  ({ session }) => (session.gone ? Infinity : session.lastActive),
  ({ session }) => session.id,
];

function comesFirst(claim: Claim, other: Claim): boolean {
  const deciding = EVIDENCE.find((measure) => measure(claim) !== measure(other));
  return deciding !== undefined && deciding(claim) < deciding(other);
}
