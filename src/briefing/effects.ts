import type { Effect } from '../model/briefing.ts';
import type { Call, Event, Result } from '../model/event.ts';
import type { RefMaker } from '../model/ref.ts';
import { simpleCommands } from './shell.ts';

const COMMIT = /^\[(?:[^\]\n]* )?([0-9a-f]{7,40})\] (.*)$/gm;
const PUSH = /^ {0,4}[ +*] {1,4}(\[new (?:branch|tag)\]|[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}) +\S+ -> (\S+)/gm;
const PULL_REQUEST = /^https:\/\/\S+\/(?:pull|merge_requests)\/\d+/gm;
const PULL_REQUEST_ANYWHERE = /https:\/\/[^\s"]{1,300}\/(?:pull|merge_requests)\/\d+/;
const PULL_REQUEST_TOOL = 'create_pull_request';
const QUIET = /^git (commit|push)\b(?!.*--dry-run).* (?:-[a-z]*q[a-z]*|--quiet)\b/gm;
const COMPLAINT = /^(?:fatal|error):|nothing (?:added )?to commit|no changes added/m;

const KEPT_COMMANDS = 500;

/** Commits, pushes and pull requests, taken from what git and gh printed. */
export class Effects {
  private readonly results: { result: Result; commands: string }[] = [];

  take(event: Event): void {
    if (event.kind !== 'result') return;
    const commands = commandsOf(event.call);
    if (!commands) return;
    this.results.push({ result: event, commands });
    if (this.results.length > KEPT_COMMANDS) this.results.shift();
  }

  // A line of several commands can fail after its commit was made, so the output counts and the status does not.
  finish(refOf: RefMaker): (Effect & { at: number })[] {
    return this.results.flatMap(({ result, commands }) => {
      const ref = refOf(result.at);
      const output = result.output();
      const effects: Effect[] = [];
      if (/^git (?:commit|cherry-pick|revert)\b/m.test(commands)) {
        for (const [, id = '', text = ''] of output.matchAll(COMMIT)) effects.push({ kind: 'commit', id, text, ref });
      }
      if (/^git push\b(?!.*--dry-run)/m.test(commands)) {
        const pushed = output.slice(Math.max(0, output.search(/^To /m)));
        for (const [, text = '', id = ''] of pushed.matchAll(PUSH)) effects.push({ kind: 'push', id, text, ref });
      }
      if (/^(?:gh pr|glab mr) create\b/m.test(commands)) {
        for (const id of new Set(output.match(PULL_REQUEST))) effects.push({ kind: 'pull_request', id, text: '', ref });
      }
      if (commands === PULL_REQUEST_TOOL && result.outcome === 'ok') {
        effects.push({ kind: 'pull_request', id: PULL_REQUEST_ANYWHERE.exec(output)?.[0] ?? '', text: '', ref });
      }
      // Told to be quiet, git prints nothing if it succeeds.
      if (result.outcome === 'ok' && !result.background && !COMPLAINT.test(output)) {
        for (const [, verb] of commands.matchAll(QUIET)) {
          effects.push({ kind: verb === 'push' ? 'push' : 'commit', id: '', text: '', ref });
        }
      }
      return effects.map((effect) => ({ ...effect, at: result.at }));
    });
  }
}

/** The simple commands of a call that may have had an effect. */
function commandsOf({ name, action }: Call): string | undefined {
  if (action.type === 'other') return /create_(?:pull|merge)_request$/.test(name) ? PULL_REQUEST_TOOL : undefined;
  if (action.type !== 'command' || !/\b(?:commit|push|create|cherry-pick|revert)\b/.test(action.command))
    return undefined;
  const commands = simpleCommands(action.command).join('\n');
  return /^(?:git|gh|glab) /m.test(commands) ? commands : undefined;
}
