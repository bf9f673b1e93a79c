import type { Effect } from '../model/briefing.ts';
import type { Event, Result } from '../model/event.ts';
import type { RefMaker } from '../model/ref.ts';
import { simpleCommands } from './shell.ts';

const COMMIT = /^\[(?:[^\]\n]* )?([0-9a-f]{7,40})\] (.*)$/gm;
const PUSH = /^ *[ +*] +(\[new (?:branch|tag)\]|[0-9a-f]{7,40}\.{2,3}[0-9a-f]{7,40}) +\S+ -> (\S+)/gm;
const PULL_REQUEST = /^https:\/\/\S+\/(?:pull|merge_requests)\/\d+/gm;

const KEPT_COMMANDS = 500;

/** Commits, pushes and pull requests, taken from what git and gh printed. */
export class Effects {
  private readonly results: { result: Result; commands: string }[] = [];

  take(event: Event): void {
    if (event.kind !== 'result' || event.call.action.type !== 'command') return;
    const { command } = event.call.action;
    if (!/\b(?:commit|push|create|cherry-pick|revert)\b/.test(command)) return;
    const commands = simpleCommands(command).join('\n');
    if (!/^(?:git|gh|glab) /m.test(commands)) return;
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
        for (const [id] of output.matchAll(PULL_REQUEST)) effects.push({ kind: 'pull_request', id, text: '', ref });
      }
      return effects.map((effect) => ({ ...effect, at: result.at }));
    });
  }
}
