// Pieces that several sections share.

import type { Carried, Effect, Facts, OpenCall, Step } from '../../../core/model/briefing.ts';
import type { Size } from '../../../core/text/budget.ts';
import { code, type Inline, joined, ref, words } from '../../../core/text/markdown.ts';
import { local, pathNamer } from '../../../core/text/path-names.ts';
import type { Setting } from '../../../core/words/labels.ts';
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
  /** Whether a remark or a step is offered at all. */
  tells(item: { ref: string }): boolean;
  /** The most of this message that may be shown. */
  messageBytes(text: string): number;
}

const SHORT_LINE_BYTES = 50;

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
    path: pathNamer(session.cwd, [...files.changed, ...files.read]),
    places: new Map(requests.slice(0, SHORT_LINE_BYTES).map(({ ref }, index) => [ref, index])),
    keyRequests: new Map([
      [sure[0]?.ref ?? '', 'first'],
      ...last.map((request) => [request?.ref ?? '', 'last'] as const),
    ]),
    mostEntries: 2 * Math.ceil(view.budget / SHORT_LINE_BYTES / 2),
    tells: () => true,
    messageBytes: () => Infinity,
  };
}

/** A here-document holds a commit message or a file, and the command says enough without it. */
export function commandLabel(command: string, bytes: number, cwd: string): Inline {
  return code(
    local(command.replace(/(?:"\$\(cat )?<<-?\s?['"]?(\w{1,20})['"]?\n[\s\S]*?\n\s*\1\b(?:\s*\)")?/g, '…'), cwd),
    bytes,
  );
}

export function callLabel(
  step: Pick<Step, 'name' | 'subject' | 'type' | 'detail'>,
  bytes: number,
  { cwd, path }: Setting<ResumeView>,
): Inline {
  const { name, type, subject, detail } = step;
  if (type === 'command') return commandLabel(subject, bytes, cwd);
  const isFile = type === 'read' || type === 'edit';
  return joined([words(name), isFile ? path(subject) : code(local(detail?.() ?? subject, cwd), bytes)], ' ');
}

export function stepLine(step: Step, bytes: number, setting: Setting<ResumeView>): Inline {
  const label =
    step.type === 'command'
      ? [words(step.name), ' ', code(local(step.subject, setting.cwd), bytes)]
      : callLabel(step, bytes, setting);
  return [setting.view.say.outcomes[step.outcome], ': ', label, ' ', ref(step.ref)];
}

export function openCallLine(call: OpenCall, bytes: number, setting: Setting<ResumeView>): Inline {
  const { view } = setting;
  return [stepLine(call, bytes, setting), origin(call, view), call.onDisk && [' ', view.say.onDisk[call.onDisk]]];
}

export function effectLabel({ kind, id, text, skipsHooks }: Effect, { say }: ResumeView): Inline {
  return joined(
    [say.effects[kind], code(id, 200), skipsHooks && '(--no-verify)', kind === 'commit' && text && words(text, 80)],
    ' ',
  );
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
