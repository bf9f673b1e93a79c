import type { Effect } from '../../core/model/briefing.ts';
import type { Call, Event, JobEnd, Result } from '../../core/model/event.ts';
import type { RefMaker } from '../../core/ref.ts';
import { commandText, type ShellCommand } from '../../core/shell/commands.ts';
import type { Checkouts } from '../paths/checkouts.ts';
import { ShellRun } from '../shell-run.ts';
import { amends, commitsIn, type Made, SCRIPT_NAME } from './commits.ts';
import { pullRequestsIn, pushesIn, REQUEST_ADDRESS } from './pushes.ts';

interface Found extends Pick<Effect, 'kind' | 'id' | 'text' | 'at' | 'skipsHooks' | 'place'> {
  /** The offset of the call that did it. */
  callAt: number;
  root?: string;
  branch?: string | undefined;
}

const KEPT_EFFECTS = 1000;
const NAMES_GIT = /\b(?:git|gh|glab|hub)\b/;
/** A rebase is not among them: it leaves the session's commits on top. */
const MOVES_HEAD =
  /^git (?:(?:switch|pull(?!.* --rebase)|merge)\b|checkout (?!(?:.* )?(?:--|\.)(?: |$))|reset (?:--?\w+ )*[\w@])/;
const TAKES_BACK = /^git reset (?:-\S+ )*(?:HEAD|@)(?:\^|~(\d*))(?: -\S+)*$/;

/** The commits, pushes and pull requests, taken from what git and gh printed. */
export class Effects {
  /** The commands that committed in the latest event, whatever their repository. */
  committers: ShellCommand[] = [];
  private found: Found[] = [];
  /** For each checkout, the commits that are known to be its newest, oldest first. */
  private readonly tips = new Map<string, Found[]>();
  private readonly jobs = new Map<string, Call>();
  /** A job's end may be reported several times. */
  private readonly ended = new WeakSet<Call>();
  private readonly checkouts: Checkouts;

  constructor(checkouts: Checkouts) {
    this.checkouts = checkouts;
  }

  take(event: Event): void {
    if (this.committers.length > 0) this.committers = [];
    if (event.kind === 'result') this.takeResult(event);
    else if (event.kind === 'jobStart' && event.type === 'command') this.jobs.set(event.id, event.call);
    else if (event.kind === 'jobEnd') this.takeJobEnd(event);
  }

  finish(refOf: RefMaker): Effect[] {
    return this.found.map(({ callAt, root, branch, ...effect }) => ({ ...effect, ref: refOf(effect.at) }));
  }

  private takeResult(result: Result): void {
    const { call, at, outcome } = result;
    if (call.action.type === 'command' && outcome !== 'refused') this.takeLine(call.action.command, result, false);
    else if (outcome === 'ok' && call.action.type === 'other' && /create_?(?:pull|merge)_?request$/i.test(call.name)) {
      const id = REQUEST_ADDRESS.exec(result.output())?.[0];
      if (id) this.add({ kind: 'pull_request', id, text: '', at, callAt: call.at });
    }
  }

  private takeJobEnd({ id, at, status, text }: JobEnd): void {
    const call = this.jobs.get(id);
    if (call?.action.type !== 'command') return;
    const outcome = status === 'completed' ? 'ok' : status;
    this.takeLine(call.action.command, { kind: 'result', call, at, outcome, output: () => text }, true);
  }

  // A line of several commands can fail after its commit was made, so the output counts and the status does not.
  private takeLine(line: string, result: Result, isJobEnd: boolean): void {
    if (!NAMES_GIT.test(line) && !SCRIPT_NAME.test(line)) return;
    const { checkouts } = this;
    const run = new ShellRun(line, result, isJobEnd);
    const commits = commitsIn(run);
    const published = [...pushesIn(run), ...pullRequestsIn(run)];
    this.committers = commits.map(({ command }) => command);
    if (
      commits.length + published.length === 0 &&
      !/\b(?:worktree|init|clone|switch|pull|merge|checkout|reset)\b/.test(line)
    )
      return;
    const start = checkouts.startOf(run.call);
    const isFirstEnd = run.status !== 'open' && !this.ended.has(run.call);
    if (isFirstEnd) this.ended.add(run.call);
    for (const command of run.commands) {
      const root = (): string =>
        command.via === 'ssh'
          ? command.via
          : checkouts.rootOf(checkouts.directoryOf(command, start) ?? command.directory.path);
      checkouts.learn(command, start, () => run.output());
      const place = checkouts.placeOf(command, start);
      if (place && checkouts.isScratch(place)) continue;
      const origin = { at: run.at, callAt: run.call.at, place };
      if (isFirstEnd && MOVES_HEAD.test(commandText(command))) this.moveHead(run, command, root());
      for (const made of commits) if (made.command === command) this.addCommit(made, root(), origin);
      for (const { kind, id, text, command: by } of published)
        if (by === command) this.add({ kind, id, text, ...origin });
    }
  }

  private addCommit(
    { id, subject, branch, command }: Made,
    root: string,
    origin: Pick<Found, 'at' | 'callAt' | 'place'>,
  ): void {
    const skipsHooks = command.args.some(({ text }) => text === '--no-verify');
    const commit: Found = { kind: 'commit', id, text: subject, skipsHooks, ...origin, root, branch };
    if (!this.add(commit)) return;
    const tip = this.tips.get(root) ?? [];
    if (amends(command)) {
      const top = tip.pop();
      // After a rebase or a change of branch, only the subject tells which commit it was.
      const previous = this.found.findLast((other) => other !== commit && other.root === root);
      const isOnBranch = top && (!top.branch || !branch || top.branch === branch);
      const amended = isOnBranch ? top : previous?.text === subject ? previous : undefined;
      commit.text ||= amended?.text ?? '';
      this.found = this.found.filter((other) => other !== amended);
    }
    this.tips.set(root, [...tip.slice(-KEPT_EFFECTS), commit]);
  }

  private moveHead(run: ShellRun, command: ShellCommand, root: string): void {
    const text = commandText(command);
    const back = TAKES_BACK.exec(text);
    if (back && (run.isProven(command) || run.isUncontested(command))) {
      const undone = this.tips.get(root)?.splice(-Number(back[1] || 1)) ?? [];
      this.found = this.found.filter((effect) => !undone.includes(effect));
    } else if (!/^git reset (?:--?\w+ )*(?:HEAD|@)(?: |$)/.test(text)) this.tips.delete(root);
  }

  /** False if it is known already: the reports of a job repeat each other. */
  private add(effect: Found): boolean {
    const same = this.found.findLast(({ kind, id, text, callAt, at }) => {
      if (kind !== effect.kind) return false;
      if (callAt === effect.callAt && at !== effect.at && (!id || !effect.id)) return true;
      return id !== '' && id === effect.id && text === effect.text && (kind !== 'push' || callAt === effect.callAt);
    });
    if (same && !same.id) Object.assign(same, { id: effect.id, text: effect.text || same.text });
    else if (!same && this.found.push(effect) > KEPT_EFFECTS) this.found.shift();
    return !same;
  }
}
