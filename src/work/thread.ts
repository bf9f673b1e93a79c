// The turns as a briefing tells them: each with what was said and done in it, in order.
import type { Moment, Step, StepMoment, ThreadTurn, UserWords } from '../core/model/briefing.ts';
import type { Call, Request } from '../core/model/event.ts';
import { once } from '../core/once.ts';
import { hasEnded, stepOf } from '../session/calls.ts';
import { refOfReply } from '../session/speech.ts';
import { backwards, type EntryOf, entriesOf, liveTurns, type Transcript, type Turn } from '../session/transcript.ts';
import { verdictsOf } from './checks/verdict.ts';
import type { Files } from './files/files.ts';
import { actsOnTicket, pointsAt } from './ticket-look-ups.ts';

type Told = EntryOf<'request' | 'reply' | 'call' | 'scheduled' | 'summary'>;

/** No budget has room for more than these. */
const DETAILED_TURNS = 8;
const ANSWERED_TURNS = 400;
const LAST_MOMENTS = 450;
const LONG_TURN_REMARKS = 100;
const OLD_REMARKS = 8;
const AFTER_EDIT = 5;
/** A ticket is looked up within the first few calls. */
const LOOK_UPS = 6;
/** A shell line that only shows or searches files. */
const LOOKS = /^(?:cd \S+ && )?(?:sed -n|rg|grep|cat|nl|ls|find|head|tail|wc|tree|pwd)\b[^>]*$/;
const MAY_DO_MORE = /[;&\n]|-delete|-exec|xargs/;
const SEARCHES = /\b(?:rg|grep)\b/;

/** `words` has each request that was not rewound. */
export function threadOf(transcript: Transcript, words: Map<Request, UserWords>, files: Files): ThreadTurn[] {
  const { ref } = transcript;
  const landmarks = entriesOf(liveTurns(transcript), 'summary', 'call');
  const summary = landmarks.findLast(({ kind }) => kind === 'summary');
  const plan = landmarks.findLast(
    (entry) => entry.kind === 'call' && isCallOf('plan', entry) && entry.result?.outcome !== 'failed',
  );
  // Of a run of heartbeats that changed nothing, the last says it all.
  const turns = transcript.turns.filter(
    (turn, index, all) => !(all[index + 1]?.request?.kind === 'scheduled' && isIdleBeat(turn)),
  );

  function momentsOf(turn: Turn, age: number): Moment[] {
    const told = toldIn(turn);
    const sources = sourcesIn(turn, told);
    const namesTicket = actsOnTicket(age < DETAILED_TURNS && turn.request?.kind === 'request' ? turn.request.text : '');
    const last = told.findLast((entry) => entry.kind === 'reply' || (entry.kind === 'call' && !entry.byUser));
    return abridged(told, sources, age).flatMap((entry): Moment[] => {
      if (entry === summary || entry === plan) return [{ type: entry === plan ? 'plan' : 'summary' }];
      switch (entry.kind) {
        case 'request':
          return [words.get(entry)].flatMap((said) => (said ? { type: 'user', words: said } : []));
        case 'scheduled':
          return [{ type: 'scheduled', text: entry.text, ref: ref(entry.at) }];
        case 'reply':
          return [
            {
              type: 'remark',
              closes: entry === last,
              ref: refOfReply(transcript, entry),
              text: () => entry.body().text,
            },
          ];
        case 'call':
          if (entry.action.type === 'plan') return [];
          return [stepMoment(stepOf(entry, ref), entry, sources.includes(entry), namesTicket(entry.action))];
        default:
          return [];
      }
    });
  }

  return turns.map((turn, index) => {
    const to = (turns[index + 1]?.at ?? Infinity) - 1;
    return {
      from: turn.at,
      to,
      rewound: turn.rewound,
      moments: once(() => momentsOf(turn, turns.length - 1 - index)),
      stepCount: () => toldIn(turn).filter(({ kind }) => kind === 'call').length,
      changes: () => files.between(turn.at, to),
    };
  });
}

/** The latest commands since the last change to a file, without those that only showed files. */
export function commandsAfterEdit({ turns, ref }: Transcript, files: Files): Step[] {
  const editedAt = files.between(-1).at(-1)?.at ?? Infinity;
  const steps: Step[] = [];
  for (const entry of backwards(turns)) {
    if (entry.at < editedAt || steps.length === AFTER_EDIT) break;
    if (entry.kind !== 'call' || entry.action.type !== 'command' || !hasEnded(entry)) continue;
    const step = stepOf(entry, ref);
    if (!lookOf(step) || MAY_DO_MORE.test(step.subject)) steps.unshift(step);
  }
  return steps;
}

function stepMoment(step: Step, call: Call, isSource: boolean, namesTicket: boolean): StepMoment {
  return {
    type: 'step',
    step,
    callId: call.id,
    isSource,
    namesTicket,
    model: call.action.type === 'agent' ? call.action.model : undefined,
    look: lookOf(step),
    verdicts: once(() => verdictsOf(call)),
  };
}

function lookOf({ type, subject, searches }: Step): StepMoment['look'] {
  if (searches) return 'search';
  if (type !== 'command' || !LOOKS.test(subject)) return undefined;
  return SEARCHES.test(subject) ? 'search' : 'view';
}

function toldIn(turn: Turn): Told[] {
  const told = entriesOf(turn.rewound ? [] : [turn], 'request', 'reply', 'call', 'scheduled', 'summary');
  return told.filter((entry) => !isCallOf('housekeeping', entry));
}

/** The calls that read the ticket or page that the request pointed to. */
function sourcesIn({ request }: Turn, told: Told[]): Call[] {
  if (request?.kind !== 'request') return [];
  const firstCalls = told.filter((entry) => entry.kind === 'call').slice(0, LOOK_UPS);
  return firstCalls.filter(({ result, action }) => result?.outcome === 'ok' && pointsAt(request.text, action));
}

/** The turn's last moments, and of those before them the last remarks and what the turn rests on. */
function abridged(told: Told[], sources: Call[], age: number): Told[] {
  if (age >= ANSWERED_TURNS)
    return told.filter((entry) => entry.kind !== 'reply' && (entry.kind !== 'call' || isCallOf('plan', entry)));
  const [whole, remarks] = age < DETAILED_TURNS ? [LAST_MOMENTS, LONG_TURN_REMARKS] : [1, OLD_REMARKS];
  const earlier = told.slice(0, -whole);
  const kept = new Set<Told>([
    ...earlier.filter(({ kind }) => kind === 'reply').slice(-remarks),
    ...told.filter((entry) => isCallOf('agent', entry)).slice(-OLD_REMARKS),
    ...earlier.filter((entry) => isCallOf('plan', entry) || !['call', 'reply'].includes(entry.kind)),
    ...sources,
  ]);
  return [...earlier.filter((entry) => kept.has(entry)), ...told.slice(-whole)];
}

function isIdleBeat(turn: Turn): boolean {
  const isWork = (entry: Told): boolean =>
    entry.kind === 'request' || entry.kind === 'summary' || isCallOf('edit', entry);
  return turn.request?.kind === 'scheduled' && !toldIn(turn).some(isWork);
}

function isCallOf(type: Call['action']['type'], entry: Told): boolean {
  return entry.kind === 'call' && entry.action.type === type;
}
