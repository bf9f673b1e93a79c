// Finds the moment of a conversation that an anchor names.

import { TsuzukiError } from '../../core/errors.ts';
import { Sieve } from '../../core/io/sieve.ts';
import { needleFor } from '../../core/matching/needle.ts';
import type { Anchor } from '../../core/model/memory.ts';
import type { Source } from '../../core/model/search.ts';
import type { Session } from '../../core/model/session.ts';
import { refMaker } from '../../core/ref.ts';
import type { Period } from '../../core/time.ts';
import type { Context } from '../../session/context.ts';
import { answersTo, filesNamed, namesPath, normalId, onlyOne, sourcesOf } from '../../session/find.ts';
import { timeIn } from '../../session/period.ts';
import { scanRecords } from '../../session/records.ts';
import { isSameSession, sessionsElsewhere } from './recorded-sessions.ts';
import { storeWords } from './words/store.ts';

const TOLERANCE_MS = 3 * 60_000;

export interface Moment {
  session: Session;
  source: Source;
  at: number;
  time: number;
  ref: string;
}

export interface Untraced {
  kind: 'stale' | 'elsewhere';
  why: string;
}

/** Follows anchors. The memory is searched for other machines' sessions once, and only if a session is missing. */
export function anchorTracer(context: Context): (anchor: Anchor) => Promise<Moment | Untraced> {
  let elsewhere: Promise<string[]> | undefined;
  return async (anchor) => {
    const moment = await momentOf(context, anchor);
    if (typeof moment !== 'string') return moment;
    if (isId(anchor.session) && !hasTranscript(context, anchor.session)) {
      elsewhere ??= sessionsElsewhere(context);
      if ((await elsewhere).some((id) => isSameSession(id, anchor.session)))
        return { kind: 'elsewhere', why: storeWords[context.view.lang].anchorElsewhere };
    }
    return { kind: 'stale', why: moment };
  };
}

function isId(name: string): boolean {
  return name.length >= 4 && !namesPath(name);
}

function hasTranscript({ client }: Context, name: string): boolean {
  return client.hasData() && client.listFiles().some((file) => answersTo(file, normalId(name)));
}

/** The record nearest to the anchor's time, or why there is none. */
async function momentOf(context: Context, anchor: Anchor): Promise<Moment | string> {
  const { client, view } = context;
  try {
    if (!isId(anchor.session)) return storeWords[view.lang].anchorUnreadable;
    const file = onlyOne(context, anchor.session, filesNamed(context, anchor.session));
    const session = await client.probe(file);
    const period = periodIn(context, session, anchor.time);
    // Records are stamped in UTC, so all in the window begin alike.
    const [from = '', to = ''] = [period.from - TOLERANCE_MS, period.to + TOLERANCE_MS].map((time) =>
      new Date(time).toISOString().toLowerCase(),
    );
    const shared = from.slice(
      0,
      Math.max(
        1,
        [...from].findIndex((letter, index) => letter !== to[index]),
      ),
    );
    const sieve = new Sieve(needleFor([[shared]]));
    const gap = (time: number): number => Math.max(period.from - time, time - period.to, 0);
    for (const source of (await sourcesOf(context, [file])).sort((a, b) => Number(!!a.agentId) - Number(!!b.agentId))) {
      let nearest: Moment | undefined;
      await scanRecords(context, source, sieve, true, ({ at, time = Infinity, passages }) => {
        if (passages.length === 0 || gap(time) > TOLERANCE_MS || (nearest && gap(nearest.time) <= gap(time))) return;
        nearest = { session, source, at, time, ref: refMaker(session.shortId, source.agentId)(at) };
      });
      if (nearest) return nearest;
    }
    return storeWords[view.lang].anchorAdrift;
  } catch (error) {
    if (error instanceof TsuzukiError) return error.message;
    throw error;
  }
}

/** A remark may follow the time, so words are dropped from the end until it reads. */
function periodIn(context: Context, session: Session, typed: string): Period {
  const words = typed
    .slice(0, 200)
    .replace(/\s*(?:\((?![月火水木金土日]\))|[—–#]|\s-\s).*$/, '')
    .split(/\s+/)
    .slice(0, 6);
  for (let count = words.length; ; count--) {
    try {
      return timeIn(context, session, words.slice(0, count).join(' '));
    } catch (error) {
      if (count <= 1 || /\d/.test(words[count - 1] ?? '')) throw error;
    }
  }
}
