// Finds what one shell line published, by what it printed.
import type { Effect } from '../../core/model/briefing.ts';
import { commandText, type ShellCommand } from '../../core/shell/commands.ts';
import type { ShellRun } from '../shell-run.ts';
import { printsLog, scriptOf, succeededInSilence } from './commits.ts';

export type Published = Pick<Effect, 'kind' | 'id' | 'text'> & { command: ShellCommand };

const UPDATE =
  /^ {0,4}[ +*]? {0,4}(\[new (?:branch|tag|reference)\]|[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}) +\S+ +-> (\S+)/gm;
/** What a tool that shortens git's output, such as rtk, leaves of a push. */
const SHORTENED = /^ok(?: ✓)? (?![0-9a-f]{7,40}$)(\w\S*)$/m;
const PUSHES = /^git push(?: |$)(?!(?:.* )?(?:--dry-run|-n|--delete|-d)(?: |$))/;
const FETCHES = /^git (?:fetch|pull|remote update)\b/;
const OPENS_REQUEST = /^(?:gh pr (?:create|new)|glab mr (?:create|new)|hub pull-request)\b(?!.*--(?:dry-run|help))/;
export const REQUEST_ADDRESS = /https?:\/\/[^\s"]{1,300}\/(?:pull|merge_requests)\/\d+/;

export function pushesIn(run: ShellRun): Published[] {
  const pushers = run.commands.filter((command) => PUSHES.test(commandText(command)));
  const script = pushers.length === 0 && !printsLog(run) ? scriptOf(run) : undefined;
  const last = pushers.at(-1) ?? script;
  if (!last) return [];
  // A fetch prints the same lines under `From`, and `| tail` may cut either heading off.
  const mayFetch = script !== undefined || run.commands.some((command) => FETCHES.test(commandText(command)));
  const blocks = run
    .output()
    .split(/^(?=(?:To|From) \S+$)/m)
    .filter((block) => block.startsWith('To ') || !(mayFetch || block.startsWith('From ')))
    .map((block) => [...block.matchAll(UPDATE)])
    .filter((updates) => updates.length > 0);
  const printed = blocks.flatMap((updates, index) => {
    const command = (blocks.length === pushers.length && pushers[index]) || last;
    return updates.map(([, text = '', id = '']): Published => ({ kind: 'push', id, text, command }));
  });
  if (printed.length > 0) return printed;
  return pushers.flatMap((command): Published[] => {
    const branch = run.isProven(command) ? SHORTENED.exec(run.output())?.[1] : undefined;
    return branch || succeededInSilence(run, command) ? [{ kind: 'push', id: branch ?? '', text: '', command }] : [];
  });
}

export function pullRequestsIn(run: ShellRun): Published[] {
  const command = run.commands.find((candidate) => OPENS_REQUEST.test(commandText(candidate)));
  if (!command) return [];
  const lines = run.output().split('\n');
  const addresses = lines.flatMap((line, index) => {
    const address = REQUEST_ADDRESS.exec(line)?.[0];
    if (!address || /already exists/.test(`${lines[index - 1]}${line}`)) return [];
    // A remote's hint on a push, or a quoted body, may name another request.
    const isAlone = line.trim() === address || (line.endsWith(address) && (command.captured || line.startsWith('ok ')));
    return isAlone ? [address] : [];
  });
  return [...new Set(addresses)].map((id) => ({ kind: 'pull_request', id, text: '', command }));
}
