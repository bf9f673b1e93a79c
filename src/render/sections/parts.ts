// Pieces that several sections share.
import type { Carried, OpenCall, Step } from '../../model/briefing.ts';
import { relativeTo } from '../../model/paths.ts';
import { byteLength } from '../../model/text.ts';
import type { Entry } from '../budget.ts';
import { type Block, code, type Inline, joined, ref, words } from '../markdown.ts';
import type { View } from '../view.ts';

/** A path or command without the session's directory, which the title already names. */
export function local(text: string, cwd: string): string {
  const relative = relativeTo(cwd, text);
  if (relative !== text || cwd.length < 2) return relative;
  return text.replaceAll(`cd ${cwd} && `, '').replaceAll(` ${cwd}/`, ' ');
}

export function callLabel({ name, subject }: Pick<Step, 'name' | 'subject'>, cwd: string, bytes: number): Inline {
  return joined([words(name), code(local(subject, cwd), bytes)], ' ');
}

export function stepLine(step: Step, cwd: string, bytes: number, { say }: View): Inline {
  return [say.outcomes[step.outcome], ': ', callLabel(step, cwd, bytes), ' ', ref(step.ref)];
}

export function openCallLine(call: OpenCall, cwd: string, bytes: number, view: View): Inline {
  return [stepLine(call, cwd, bytes, view), origin(call, view), call.onDisk && [' ', view.say.onDisk[call.onDisk]]];
}

export function origin({ from }: Carried, { say }: View): Inline {
  return from && say.from(from);
}

/** The last `limit` paths, newest first, and how many more there are. */
export function pathList(paths: string[], limit: number, cwd: string, { say }: View): Inline {
  const shown = paths.slice(-limit).reverse();
  const more = paths.length - shown.length;
  return [
    joined(
      shown.map((path) => code(relativeTo(cwd, path), 200)),
      ', ',
    ),
    more > 0 && say.andMore(more),
  ];
}

/** One form for each `[rank, bytes]` up to the first that holds all of `text`. */
export function sizes(text: string, steps: [rank: number, bytes: number][], block: (bytes: number) => Block): Entry {
  const size = byteLength(text);
  const enough = steps.findIndex(([, bytes]) => bytes >= size);
  return steps
    .slice(0, enough < 0 ? undefined : enough + 1)
    .map(([rank, bytes]) => ({ rank, block: () => block(bytes) }));
}
