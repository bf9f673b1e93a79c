// The calls of a turn. A run of reads, or of edits, is one line.

import type { Agent, Facts, FileChange, Moment, Step, StepMoment } from '../../../core/model/briefing.ts';
import { once } from '../../../core/once.ts';
import type { Entry, Size } from '../../../core/text/budget.ts';
import { sizes } from '../../../core/text/budget.ts';
import { clipText, plainOutput, plainProse } from '../../../core/text/clip.ts';
import { describeChange } from '../../../core/text/diff.ts';
import {
  type Block,
  bullet,
  code,
  fence,
  type Inline,
  joined,
  quotingBullet,
  ref,
  words,
} from '../../../core/text/markdown.ts';
import { byEnds, byOutline, fromStart, passage, proseFirst } from '../../../core/text/passage.ts';
import { byteLength } from '../../../core/text/text.ts';
import { effectLabel, pathList } from '../../../core/words/labels.ts';
import { deletes, writesWhole } from '../../../work/files/ledger.ts';
import { callLabel, type Scene } from './parts.ts';
import { inHistory, rank, type Worth } from './ranks.ts';

export interface Place {
  /** In the last turn: how many moments came after it. */
  age: number | undefined;
  distance: number;
}

type Known = Pick<Facts, 'agents' | 'effects' | 'openCalls'>;

/** What the latest steps printed is what the agent had found out and not yet used. */
const LATEST = 4;
/** Among so many last moments, each search has a line of its own for what it found. */
const RECENT = 16;
const SHOWN_IN_A_RUN = 6;
/** A result of this size stands beside its command. */
const SHORT_RESULT_BYTES = 100;
const LONG_OUTPUT_BYTES = 1500;
/** Two prompts that share so many first characters open alike. */
const SAME_OPENING = 32;
/** One command that is worth a line only for what it printed. */
const MINOR = /^(?:\w+ )?(?:git (?:log|show|diff|status)|gh \w+ (?:view|list)|mkdir|ls)\b[^;&\n]*(?:2>&1[^;&\n]*)?$/;

/** By the index of each step, or of the last of a run. */
export function stepEntries(
  moments: Moment[],
  placeAt: (index: number) => Place,
  turnDistance: number,
  facts: Known,
  scene: Scene,
): Map<number, Entry> {
  const entries = new Map<number, Entry>();
  const lastEdit = moments.findLastIndex((moment) => moment.type === 'step' && moment.step.edit);
  const runOf = (index: number): 'edits' | 'looks' | undefined => {
    const moment = moments[index];
    if (moment?.type !== 'step' || moment.isSource || moment.step.outcome !== 'ok') return undefined;
    const { type } = moment.step;
    if (type === 'edit') return 'edits';
    const isLatest = (placeAt(index).age ?? LATEST) < LATEST;
    return type === 'read' || (!isLatest && moment.look) ? 'looks' : undefined;
  };
  let run: StepMoment[] = [];
  for (const [index, moment] of moments.entries()) {
    if (moment.type !== 'step' || !scene.tells(moment.step)) continue;
    const [kind, place] = [runOf(index), placeAt(index)];
    if (kind) run.push(moment);
    const endsRun = moment.look === 'search' && (place.age ?? RECENT) < RECENT;
    if (kind ? kind === runOf(index + 1) && !endsRun : isRepeated(moment, moments[index + 1])) continue;
    const goesOn = kind === 'edits' && isEditedAgain(run, moments.slice(index + 1, index + 4));
    if (kind === 'edits') entries.set(index, editsEntry(run, index === lastEdit, goesOn, place, scene));
    else if (kind === 'looks') entries.set(index, looksEntry(run, place, scene));
    else entries.set(index, singleEntry(moment, place, turnDistance, facts, scene));
    run = [];
  }
  return entries;
}

/** The next step, after any remarks and reads, edits the same file. */
function isEditedAgain(run: StepMoment[], following: Moment[]): boolean {
  const next = following.find(
    (moment) => moment.type !== 'remark' && (moment.type !== 'step' || moment.step.type !== 'read'),
  );
  if (next?.type !== 'step' || !next.step.edit) return false;
  return run.every(({ step }) => step.subject === next.step.subject);
}

function isRepeated({ step }: StepMoment, next: Moment | undefined): boolean {
  return (
    next?.type === 'step' &&
    step.type !== 'agent' &&
    next.step.name === step.name &&
    next.step.subject === step.subject &&
    next.step.detail?.() === step.detail?.()
  );
}

function singleEntry(moment: StepMoment, place: Place, turnDistance: number, facts: Known, scene: Scene): Entry {
  const { step, callId, isSource } = moment;
  const agent = step.type === 'agent' ? facts.agents.find((candidate) => candidate.callId === callId) : undefined;
  if (agent)
    return verdictEntry(
      agent,
      { ...place, distance: (place.distance + turnDistance) / 2 },
      agent === facts.agents.at(-1),
      scene,
    );
  if (isSource) return sourceEntry(step, turnDistance, scene);
  // An answered question is told with its answer.
  if (step.type === 'question' && step.outcome === 'ok') return [];
  return callEntry(moment, place, turnDistance, facts, scene);
}

/** The same form in the last turn's share, and again among the history in case that share is spent. */
function twice({ age, distance }: Place, pace: number, worth: Worth, bytes = 0): (Size | false)[] {
  return [age !== undefined && [rank('lastTurn', age * pace), bytes], [inHistory(worth, distance), bytes]];
}

function looksEntry(moments: StepMoment[], place: Place, scene: Scene): Entry {
  const { say } = scene.view;
  const run = moments.map(({ step }) => step);
  const line = (): Inline => {
    const paths = [...new Set(run.flatMap(({ type, subject }) => (type === 'read' ? subject : [])))];
    const others = run.filter(({ type }) => type !== 'read');
    const shown = others.slice(-3).map((step) => callLabel(step, 70, scene));
    const searches = others.length > 0 && [joined(shown, ', '), others.length > 3 && say.andMore(others.length - 3)];
    return joined(
      [paths.length > 0 && [say.read, pathList(paths.reverse(), SHOWN_IN_A_RUN, scene)], searches],
      say.semicolon,
    );
  };
  // A file can be read again, but what a search found is what the next edits go by.
  const search = moments.findLast(({ look }) => look === 'search')?.step;
  return sizes(
    [...twice(place, 2, 'look'), !!search && place.age !== undefined && [inHistory('output', place.distance), 400]],
    (bytes) => {
      const found =
        bytes > 0 &&
        search === run.findLast(({ type }) => type !== 'read') &&
        plainOutput(search?.output?.() ?? '', scene.cwd);
      return found ? quotingBullet([line(), ' →'], clipText(found, bytes, 0.7)) : bullet(line());
    },
  );
}

function editsEntry(run: StepMoment[], isLast: boolean, goesOn: boolean, place: Place, scene: Scene): Entry {
  const { say } = scene.view;
  const lastSteps = [...new Map(run.map(({ step }) => [step.subject, step])).values()].reverse();
  const line = (): Inline => {
    const written = new Set(
      run.flatMap(({ step }) => (step.edit && writesWhole(step.name, step.edit) ? step.subject : [])),
    );
    const howOf = ({ name, edit, subject }: Step): FileChange['how'] =>
      edit && deletes(name, edit) ? 'removed' : written.has(subject) ? 'written' : 'edited';
    const list = (how: FileChange['how']): Inline => {
      const paths = lastSteps.filter((step) => howOf(step) === how).map(({ subject }) => subject);
      return paths.length > 0 && [say.changes[how], pathList(paths, SHOWN_IN_A_RUN, scene)];
    };
    return joined([list('written'), list('edited'), list('removed')], say.semicolon);
  };
  // Replies and tasks are written before an edit, so only its diff shows how far it got.
  const withDiff = (bytes: number): Block => {
    const last = run.at(-1)?.step;
    const diff = last?.edit && describeChange(last.edit());
    const lead = [
      line(),
      last && lastSteps.length > 1 && [say.diffOf, scene.path(last.subject)],
      ' ',
      last && ref(last.ref),
    ];
    // What is there now says more than what was.
    const added =
      diff && byteLength(diff) > bytes ? diff.replace(/^(?:-.*\n)+/gm, '-[…]\n').replace(/^\+\s*\n/gm, '') : diff;
    return added ? bullet(lead, fence(clipText(added, bytes, 0.8), 'diff')) : bullet(line());
  };
  const { age, distance } = place;
  return [
    // An earlier turn has one line on all its files and commits.
    ...(age === undefined || goesOn ? [] : sizes(twice(place, 0.7, 'step'), () => bullet(line()))),
    ...sizes(
      [
        isLast && age !== undefined && [rank('lastTurn', age / 2 + 3), 450],
        [inHistory('whole', distance), 450],
        [inHistory(isLast && age !== undefined ? 'longReply' : 'longOutput', distance), 1200],
      ],
      withDiff,
    ),
  ];
}

function callEntry(
  { step, verdicts, namesTicket }: StepMoment,
  place: Place,
  turnDistance: number,
  { effects, openCalls }: Known,
  scene: Scene,
): Entry {
  const { say } = scene.view;
  const { outcome } = step;
  const isOpen = openCalls.some((call) => call.ref === step.ref);
  const line = once((): { text: Inline; isTold: boolean } => {
    const made = effects.filter((effect) => effect.ref === step.ref).map((effect) => effectLabel(effect, scene.view));
    const checks = verdicts()
      .filter(
        ({ status }, index, all) => status !== 'failed' || all.findIndex((one) => one.status === status) === index,
      )
      .map(({ status, verdict }) =>
        status === 'failed'
          ? say.outcomes.failed.toLowerCase()
          : [say.checkStatus[status], verdict && [' ', code(verdict, 100)]],
      );
    const results = [...(place.age === undefined ? [] : made), ...checks];
    if (outcome !== 'ok' && results.length === 0) results.push(say.outcomes[outcome].toLowerCase());
    const label = callLabel(step, isOpen ? 80 : 150, scene);
    return {
      text: [label, results.length > 0 && [': ', joined(results, say.semicolon)]],
      isTold: results.length + made.length > 0,
    };
  });
  const { age, distance } = place;
  // A failure that still stands is quoted under the state, and one that was resolved is not worth its room.
  const printed = once(() => (line().isTold ? '' : plainOutput(step.output?.() ?? '', scene.cwd)));
  const withOutput = (bytes: number): Block | undefined => {
    const [{ text, isTold }, output] = [line(), printed()];
    const isTooLong = bytes <= SHORT_RESULT_BYTES && byteLength(output) > bytes;
    if (!output || isTooLong) {
      const isCommand = step.type === 'command' && !isTold;
      const isMinor = isCommand && (age ?? LATEST) >= LATEST && MINOR.test(step.subject);
      if (isMinor && bytes < LONG_OUTPUT_BYTES) return undefined;
      // How a command ended is what tells a dead end from a step forward.
      const ending = isCommand && age !== undefined ? output.slice(output.lastIndexOf('\n') + 1) : '';
      return bullet([text, ending && byteLength(ending) <= bytes && [say.comma, say.lastLine, code(ending)]]);
    }
    const shown = clipText(output, bytes, 0.5);
    return quotingBullet([text, shown !== output && [' ', ref(step.ref)], ' →'], shown);
  };
  return sizes(
    [
      // What was done to the ticket marks how far the work has come, however long the turn.
      namesTicket && outcome === 'ok' && [inHistory('changes', turnDistance + distance / 10), SHORT_RESULT_BYTES],
      ...twice(place, 1, 'step', SHORT_RESULT_BYTES),
      age !== undefined && age < LATEST && [rank('lastTurn', age + 2), age === 0 ? 900 : 500],
      [inHistory('output', distance), 400],
      [inHistory('longOutput', distance), LONG_OUTPUT_BYTES],
    ],
    withOutput,
  );
}

/** The ticket or page that a request pointed to. */
export function sourceEntry(step: Step, distance: number, scene: Scene): Entry {
  const lead = (): Inline => [callLabel(step, 120, scene), ' ', ref(step.ref), ' →'];
  // A tracker often answers in one line of JSON.
  const text = once(() =>
    plainProse(plainOutput((step.output?.() ?? '').replaceAll('\\n', '\n'), scene.cwd), scene.cwd),
  );
  return passage(
    [
      [inHistory('verdict', distance), 400],
      [distance < 1.5 ? rank('basis', 0.5) : inHistory('reply', distance), 1400],
      [inHistory('longReply', distance), 3500],
    ],
    {
      text,
      order: proseFirst(byOutline),
      pageBytes: scene.pageBytes,
      block: (shown) => (shown ? quotingBullet(lead(), shown) : undefined),
    },
  );
}

/** Agents of one type whose prompts open alike are rounds of a routine, and the next will be started as the latest was. */
export function dispatchEntry(
  { callId, model }: StepMoment,
  turnDistance: number,
  { agents }: Known,
  scene: Scene,
): Entry {
  const agent = agents.at(-1);
  if (!agent || agent.callId !== callId) return [];
  const prompt = agent.assignment().prompt ?? '';
  const earlier = agents.findLast((other) => other !== agent && other.type === agent.type);
  if (!prompt || !earlier?.assignment().prompt?.startsWith(prompt.slice(0, SAME_OPENING))) return [];
  const kind = joined([agent.type && words(agent.type, 60), model && words(model, 60)], ', ');
  const lead = [scene.view.say.dispatched, kind.length > 0 && [' (', kind, ')'], ' ', ref(agent.ref), ':'];
  return passage([[inHistory('request', turnDistance / 2), 900]], {
    text: once(() => plainProse(prompt, scene.cwd)),
    order: proseFirst(fromStart),
    pageBytes: scene.pageBytes,
    block: (shown) => (shown ? quotingBullet(lead, shown) : undefined),
  });
}

function verdictEntry(agent: Agent, place: Place, isLatest: boolean, scene: Scene): Entry {
  const { say } = scene.view;
  const lead = (): Inline => [
    say.subagent,
    ' ',
    words(agent.description, 100),
    ': ',
    say.agentStates[agent.state],
    ' ',
    ref(agent.ref),
  ];
  const text = once(() => plainProse(agent.report().result ?? '', scene.cwd));
  const { age, distance } = place;
  return passage(
    [
      ...twice(place, 0.3, 'verdict'),
      [inHistory('reply', distance), 600],
      // What follows the latest report usually acts on it, and seldom repeats it.
      isLatest && [inHistory('request', distance), 1500],
      age !== undefined && age < LATEST && [rank('lastTurn', age + 2), 1000],
      [inHistory('longReply', distance), 2500],
    ],
    {
      text,
      order: proseFirst(byEnds(0.5)),
      pageBytes: scene.pageBytes,
      block: (shown) => (shown ? quotingBullet(lead(), shown) : bullet(lead())),
    },
  );
}
