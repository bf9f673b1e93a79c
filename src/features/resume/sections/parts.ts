// Pieces that several sections share.

import { LARGEST_BRIEFING } from '../../../core/config/types.ts';
import type { Carried, Facts, OpenCall, Step } from '../../../core/model/briefing.ts';
import { parseRef } from '../../../core/ref.ts';
import type { Size } from '../../../core/text/budget.ts';
import { code, type Inline, joined, ref, words } from '../../../core/text/markdown.ts';
import { pathNamer } from '../../../core/text/path-names.ts';
import { byteLength } from '../../../core/text/text.ts';
import { placeLabel, type Setting } from '../../../core/words/labels.ts';
import type { ResumeView } from '../words.ts';
import { inHistory, rank } from './ranks.ts';

/** What the sections of one briefing share. */
export interface Scene extends Setting<ResumeView> {
  /** Each request's place among all of them, by its ref. */
  places: Map<string, number>;
  /** The requests that state the goal, by their refs. */
  keyRequests: Map<string, 'first' | 'last'>;
  /** No budget has room for more entries of one kind. */
  mostEntries: number;
  /** The most of one text that a page holds. */
  pageBytes: number;
  /** Whether a remark or a step is offered at all. */
  tells(item: { ref: string }): boolean;
  /** The most of this message that may be shown. */
  messageBytes(text: string): number;
}

const SHORT_LINE_BYTES = 50;
const PAGE_SHARE = 0.6;

export function sceneOf(
  { session, requests, files }: Pick<Facts, 'session' | 'requests' | 'files'>,
  view: ResumeView,
): Scene {
  const sure = requests.filter(({ mark }) => mark !== 'doubtful');
  // "Continue" says nothing without the request that it continues.
  const last = [
    sure.findLast(({ source, resumes }) => source === 'prompt' && !resumes),
    sure.findLast(({ source }) => source === 'prompt'),
    requests.at(-1),
  ];
  return {
    view,
    cwd: session.cwd,
    path: pathNamer(session.cwd, [...files.changed, ...files.read, ...files.vanished, ...files.discarded]),
    places: new Map(requests.slice(0, SHORT_LINE_BYTES).map(({ ref }, index) => [ref, index])),
    keyRequests: new Map([
      [sure[0]?.ref ?? '', 'first'],
      ...last.map((request) => [request?.ref ?? '', 'last'] as const),
    ]),
    mostEntries: 2 * Math.ceil(Math.max(view.budget, LARGEST_BRIEFING) / SHORT_LINE_BYTES / 2),
    pageBytes: view.budget * PAGE_SHARE,
    tells: () => true,
    messageBytes: () => Infinity,
  };
}

/** As it was typed. Only a here-document is left out: it holds a commit message or a file. */
export function commandLabel(command: string, bytes: number, cwd: string): Inline {
  const short = command.replace(/(?:"\$\(cat )?<<-?\s?['"]?(\w{1,20})['"]?\n[\s\S]*?\n\s*\1\b(?:\s*\)")?/g, '…');
  return scriptCode(short, bytes, cwd);
}

/** On one line, a script's next command must not read as more arguments of the one before it. */
function scriptCode(script: string, bytes: number, cwd: string): Inline {
  const lines = script.replace(/\\\r?\n/g, ' ').split('\n');
  return code(lines.filter((line) => line.trim()).join(' ↵ '), roomFor(script, bytes, cwd));
}

/** A long directory must not crowd out the command that follows it. */
function roomFor(command: string, bytes: number, cwd: string): number {
  return command.includes(cwd) ? bytes + Math.min(byteLength(cwd), bytes) : bytes;
}

export function callLabel(
  step: Pick<Step, 'name' | 'subject' | 'type' | 'detail' | 'directory'>,
  bytes: number,
  setting: Setting<ResumeView>,
): Inline {
  const { name, type, subject, detail, directory } = step;
  const { cwd, path } = setting;
  if (type === 'command') return [commandLabel(subject, bytes, cwd), placeLabel(directory?.(), subject, setting)];
  if (type === 'read' || type === 'edit') return joined([words(name), path(subject)], ' ');
  const text = detail?.() ?? subject;
  return joined([words(name), code(text, roomFor(text, bytes, cwd))], ' ');
}

export function stepLine(step: Step, bytes: number, setting: Setting<ResumeView>): Inline {
  const { name, type, subject, directory } = step;
  const label =
    type === 'command'
      ? [words(name), ' ', scriptCode(subject, bytes, setting.cwd), placeLabel(directory?.(), subject, setting)]
      : callLabel(step, bytes, setting);
  return [setting.view.say.outcomes[step.outcome], ': ', label, ' ', ref(step.ref)];
}

export function openCallLine(call: OpenCall, bytes: number, setting: Setting<ResumeView>): Inline {
  const { view } = setting;
  return [stepLine(call, bytes, setting), origin(call, view), call.onDisk && [' ', view.say.onDisk[call.onDisk]]];
}

export function origin({ from }: Carried, { say }: ResumeView): Inline {
  return from && say.from(from);
}

/** For a line of the state: within the state's share, or else early in the history. */
export function stateRanks(order: number, size = 0): Size[] {
  return [
    [rank('state', order), size],
    [inHistory('request', order), size],
  ];
}

/** The state is not in order of time, so what may have overtaken the failures says that it came later. */
export function afterFailures(at: string, failures: Facts['failures'], { say }: ResumeView): Inline {
  const own = parseRef(at);
  const isEarlier = (failure: { ref: string }): boolean => {
    const other = parseRef(failure.ref);
    return !!own && !!other && other.agent === own.agent && other.at < own.at;
  };
  return failures.length > 0 && failures.every(isEarlier) && [' ', say.afterFailures];
}
