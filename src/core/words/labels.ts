// How several features name a session's files and its ending.

import type { Effect, Ending, ListedSession } from '../model/briefing.ts';
import { samePath } from '../paths.ts';
import type { Style } from '../screen/palette.ts';
import type { Inline } from '../text/markdown.ts';
import { code, joined, words } from '../text/markdown.ts';
import type { PathNamer } from '../text/path-names.ts';
import { nearName, pathNamer } from '../text/path-names.ts';
import type { View } from './view.ts';

/** What it takes to name a session's files and commands. */
export interface Setting<Words extends View = View> {
  view: Words;
  cwd: string;
  path: PathNamer;
}

export function settingOf<Words extends View>(cwd: string, view: Words): Setting<Words> {
  return { view, cwd, path: pathNamer(cwd) };
}

/** The last `limit` paths, newest first, and how many more there are. */
export function pathList(paths: string[], limit: number, { view, path }: Setting): Inline {
  const shown = paths.slice(-limit).reverse();
  const more = paths.length - shown.length;
  return [joined(shown.map(path), ', '), more > 0 && view.say.andMore(more)];
}

export function elsewhereLabel(place: string | undefined, { say }: View): Inline {
  const [open, close] = say.ranIn;
  return !!place && [open, code(place, 200), close];
}

/** Where a command began, if that is not the session's directory, and the command does not leave it at once. */
export function placeLabel(directory: string | undefined, command: string, { view, cwd }: Setting): Inline {
  if (/^\s*cd ["']?(?:[/~]|[A-Za-z]:)/.test(command)) return false;
  return !!directory && !samePath(directory, cwd) && elsewhereLabel(nearName(cwd, directory), view);
}

export function effectLabel({ kind, id, text, place, skipsHooks }: Effect, view: View): Inline {
  const subject = kind === 'commit' && text && words(text, 80);
  const label = joined([view.say.effects[kind], code(id, 200), skipsHooks && '(--no-verify)', subject], ' ');
  return [label, elsewhereLabel(place, view)];
}

/** The work is going on, or may be. */
export function isUnderWay({ cause }: Pick<Ending, 'cause'>): boolean {
  return cause === 'running' || cause === 'maybe_running';
}

/** An ending in a word or two, as a list shows it. */
export function shortEnding({ reason, cause }: Ending, { say }: View): string {
  if (cause === 'continued') return say.details.continued;
  if (cause === 'maybe_running') return say.maybeWorking;
  return cause === 'running' ? say.working : say.reasons[reason];
}

export function endingStyle(ending: Ending): Style {
  if (isUnderWay(ending) || ending.cause === 'continued') return 'faint';
  if (ending.reason === 'completed') return 'good';
  return ending.reason === 'error_cascade' ? 'bad' : 'warning';
}

/** What a list says of the work that a session left open. */
export function openWorkLabel({ open, dismissed, cutCommit }: ListedSession, { say }: View): string {
  if (dismissed) return say.dismissed;
  const counts = say.openCounts(open.calls, open.tasks, open.agents);
  return cutCommit ? `${counts} · ${say.cutCommit(cutCommit)}` : counts;
}

export function endingLabel({ reason, cause }: Ending, { say }: View): Inline {
  return cause === 'transcript_gone' || cause === 'continued' || isUnderWay({ cause })
    ? say.details[cause]
    : say.ending(say.reasons[reason], say.details[cause]);
}
