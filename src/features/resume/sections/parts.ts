// Pieces that several sections share.

import type { Carried, Effect, Facts, OpenCall, Step } from '../../../core/model/briefing.ts';
import { relativeTo } from '../../../core/paths.ts';
import type { Entry, Form } from '../../../core/text/budget.ts';
import { withoutDirectory } from '../../../core/text/clip.ts';
import { code, type Inline, joined, ref, words } from '../../../core/text/markdown.ts';
import { type PathNamer, pathNamer } from '../../../core/text/path-names.ts';
import type { View } from '../../../core/words/view.ts';
import { inHistory, rank } from './ranks.ts';

/** What it takes to name a session's files and commands. */
export interface Setting {
  view: View;
  cwd: string;
  path: PathNamer;
}

/** What the sections of one briefing share. */
export interface Scene extends Setting {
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

export function settingOf(cwd: string, view: View): Setting {
  return { view, cwd, path: pathNamer(cwd) };
}

export function sceneOf(
  { session, requests, files }: Pick<Facts, 'session' | 'requests' | 'files'>,
  view: View,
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

/** A path or command without the session's directory, which the title already names. */
export function local(text: string, cwd: string): string {
  const relative = relativeTo(cwd, text);
  if (relative !== text || cwd.length < 2) return relative;
  return withoutDirectory(text.replaceAll(`cd ${cwd} && `, '').replaceAll(`git -C ${cwd} `, 'git '), cwd);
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
  { cwd, path }: Setting,
): Inline {
  const { name, type, subject, detail } = step;
  if (type === 'command') return commandLabel(subject, bytes, cwd);
  const isFile = type === 'read' || type === 'edit';
  return joined([words(name), isFile ? path(subject) : code(local(detail?.text ?? subject, cwd), bytes)], ' ');
}

export function stepLine(step: Step, bytes: number, setting: Setting): Inline {
  const label =
    step.type === 'command'
      ? [words(step.name), ' ', code(local(step.subject, setting.cwd), bytes)]
      : callLabel(step, bytes, setting);
  return [setting.view.say.outcomes[step.outcome], ': ', label, ' ', ref(step.ref)];
}

export function openCallLine(call: OpenCall, bytes: number, setting: Setting): Inline {
  const { view } = setting;
  return [stepLine(call, bytes, setting), origin(call, view), call.onDisk && [' ', view.say.onDisk[call.onDisk]]];
}

export function effectLabel({ kind, id, text, skipsHooks }: Effect, { say }: View): Inline {
  return joined(
    [say.effects[kind], code(id, 200), skipsHooks && '(--no-verify)', kind === 'commit' && text && words(text, 80)],
    ' ',
  );
}

export function origin({ from }: Carried, { say }: View): Inline {
  return from && say.from(from);
}

/** The last `limit` paths, newest first, and how many more there are. */
export function pathList(paths: string[], limit: number, { view, path }: Setting): Inline {
  const shown = paths.slice(-limit).reverse();
  const more = paths.length - shown.length;
  return [joined(shown.map(path), ', '), more > 0 && view.say.andMore(more)];
}

export type Size = [rank: number, size: number];

/** A form for each size, smallest first. A size that is offered at two ranks is made once. */
export function sizes(steps: (Size | false)[], block: (size: number) => ReturnType<Form['block']>): Entry {
  const blocks = new Map<number, Form['block']>();
  return steps
    .filter((step) => step !== false)
    .sort((a, b) => a[1] - b[1])
    .map(([rank, size]) => {
      const made = blocks.get(size) ?? (() => block(size));
      blocks.set(size, made);
      return { rank, block: made };
    });
}

/** For a line of the state: within the state's share, or else early in the history. */
export function stateRanks(order: number, size = 0): Size[] {
  return [
    [rank('state', order), size],
    [inHistory('request', order), size],
  ];
}
