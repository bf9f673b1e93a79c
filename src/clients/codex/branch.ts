// Codex records the branch only where a thread begins. After that, only git's own words show it.
import type { Result } from '../../core/model/event.ts';
import { isWithin, samePath } from '../../core/paths.ts';
import { readShell, type ShellCommand } from '../../core/shell/commands.ts';
import { absolutePath } from '../patch.ts';

const MAY_SWITCH = /\b(?:checkout|switch|branch)\b/;
const SWITCHED = /^(?:Switched to (?:a new |and reset )?branch|Already on|Reset branch) '(.+)'\r?$/gm;
const RESTORED_FILES = /^Updated \d+ paths? from/m;
const NOT_SWITCHED = /^error: (?:pathspec|Your local changes)|^fatal: /m;

/** The branch of the checkout at `cwd` once a call has ended. Undefined if it may have changed, and git did not say to what. */
export function branchAfter({ call, outcome, output }: Result, cwd: string, before?: string): string | undefined {
  const { action } = call;
  if (action.type !== 'command' || outcome === 'refused' || !MAY_SWITCH.test(action.command)) return before;
  const switches = readShell(action.command).filter(isSwitch);
  const start = action.directory?.() ?? cwd;
  const places = switches.map(({ directory }) => directory.known && absolutePath(start, directory.path));
  if (places.every((place) => place && !isWithin(place, cwd) && !isWithin(cwd, place))) return before;
  // A directory above or below may be another repository's.
  if (!places.every((place) => place && samePath(place, cwd))) return undefined;
  const named = [...output().matchAll(SWITCHED)].map(([, name]) => name);
  if (named.length === switches.length) return named.at(-1);
  const hasStayed = RESTORED_FILES.test(output()) || (outcome === 'failed' && NOT_SWITCHED.test(output()));
  return switches.length === 1 && hasStayed ? before : undefined;
}

function isSwitch({ program, args }: ShellCommand): boolean {
  const words = [program, ...args.map(({ text }) => text)];
  return (
    /^(?:git (?:checkout|switch|branch -[mM])|gh pr checkout)(?: |$)/.test(words.join(' ')) && !words.includes('--')
  );
}
