// Which code a command ran on, going by the stashes and the changes of branch before it.
import type { Call } from '../../core/model/event.ts';
import { isWithin } from '../../core/paths.ts';
import { readShell, type ShellCommand } from '../../core/shell/commands.ts';
import { type Conversation, entriesOf } from '../../session/transcript.ts';

/** A line of work. `git switch -c` takes the work along, so it only gives this another name. */
interface Branch {
  name: string | undefined;
}

interface Stash {
  isRestored: boolean;
  /** Where the first edit after it is recorded. */
  editedAt: number;
}

/** The state of a checkout from one git command on. */
interface Step {
  at: number;
  /** The git command's place in its line. */
  position: number;
  branch: Branch;
  stashes: Stash[];
}

export interface Tree {
  branch: Branch | undefined;
  /** What the call's record names, where no command changed the branch: the user or a script can change it too. */
  recordedBranch: string | undefined;
  /** The session's changes were in a stash. */
  isStashed: boolean;
  /** The session has since gone back to the code that it had before. */
  isDetour: boolean;
}

/** `position` is the command's place in the call's line. */
export type TreeAt = (checkout: string, call: Call, position: number) => Tree;

const MAY_CHANGE_TREE = /\b(?:stash|checkout|switch)\b/;
const NEW_BRANCH = /^(?:-[bBcC]|--create)$/;
const NOT_SWITCHED = /^error: (?:pathspec|Your local changes)|^fatal: (?:invalid reference|a branch named)/m;
const FILE_LIKE = /^\.|\.[A-Za-z]\w*$|[/*]$/;
const MAX_STASHES = 8;

export function treesOf(
  conversation: Conversation,
  recordedBranch: string | undefined,
  checkoutOf: (call: Call, command: ShellCommand) => string,
): TreeAt {
  const histories = new Map<string, Step[]>();
  let unedited: Stash[] = [];
  for (const call of entriesOf(conversation.turns, 'call')) {
    const { action, result, at } = call;
    if (action.type === 'edit' && unedited.length > 0) {
      for (const stash of unedited) stash.editedAt = at;
      unedited = [];
    }
    if (action.type !== 'command' || !result || result.outcome === 'refused') continue;
    if (!MAY_CHANGE_TREE.test(action.command)) continue;
    for (const [position, command] of readShell(action.command).entries()) {
      const [verb = '', ...args] = command.args.map(({ text }) => text);
      if (!/^(?:git (?:stash|checkout|switch)|gh pr checkout)\b/.test(`${command.program} ${verb} ${args[0]}`))
        continue;
      const checkout = checkoutOf(call, command);
      const steps = histories.get(checkout) ?? [{ at: -1, position, branch: { name: undefined }, stashes: [] }];
      histories.set(checkout, steps);
      const step = { ...(steps.at(-1) as Step), at, position };
      if (verb === 'stash') step.stashes = stashesAfter(args[0], result.output(), step.stashes);
      else step.branch = branchAfter(verb, args, result.output(), steps, recordedBranch) ?? step.branch;
      unedited.push(...step.stashes.filter(({ editedAt }) => editedAt === Infinity).slice(-1));
      steps.push(step);
    }
  }
  return (checkout, call, position) => {
    const { at } = call;
    const steps = histories.get(checkout) ?? [];
    const index = steps.findLastIndex((step) => step.at < at || (step.at === at && step.position < position));
    const { branch, stashes = [] } = steps[index] ?? {};
    const present = steps.at(-1)?.branch;
    const isOnVisit = branch !== present && steps.slice(0, index).some((step) => step.branch === present);
    const hasSwitched = steps.some((step) => step.branch.name !== undefined || step.branch !== present);
    return {
      branch,
      recordedBranch: hasSwitched ? undefined : branchInRecord(call, checkout),
      // Once the editing goes on, a stash that is never restored holds nothing of the work.
      isStashed: stashes.some(({ isRestored, editedAt }) => isRestored || at < editedAt),
      isDetour: isOnVisit || stashes.some(({ isRestored }) => isRestored),
    };
  };
}

/** The record tells of the checkout that the shell stood in. During a rebase it has only `HEAD`. */
function branchInRecord({ action }: Call, checkout: string): string | undefined {
  if (action.type !== 'command') return undefined;
  const name = action.branch?.();
  return name && name !== 'HEAD' && isWithin(action.directory?.() ?? '', checkout) ? name : undefined;
}

function stashesAfter(verb: string | undefined, output: string, stashes: Stash[]): Stash[] {
  const top = stashes.at(-1);
  if (verb === 'pop' || verb === 'apply') {
    if (top) top.isRestored = true;
    return stashes.slice(0, -1);
  }
  const isPush = verb === undefined || /^(?:push|save|-.*)$/.test(verb);
  if (!isPush || output.includes('No local changes to save')) return stashes;
  return [...stashes, { isRestored: false, editedAt: Infinity }].slice(-MAX_STASHES);
}

/** Undefined if the checkout stays on its branch. */
function branchAfter(
  verb: string,
  args: string[],
  output: string,
  steps: Step[],
  recordedBranch: string | undefined,
): Branch | undefined {
  const operands = args.filter((word) => word === '-' || !word.startsWith('-'));
  const name = verb === 'pr' ? `pull request ${operands[1]}` : operands[0];
  const current = steps.at(-1)?.branch;
  if (!name || !current || args.includes('--') || NOT_SWITCHED.test(output)) return undefined;
  const isNew = args.some((word) => NEW_BRANCH.test(word));
  if ((isNew && operands.length === 1) || output.includes(`Already on '${name}'`)) {
    current.name = name;
    return undefined;
  }
  const isOfFiles = operands.length > 1 || FILE_LIKE.test(name) || /^Updated \d+ paths? from/m.test(output);
  if (verb === 'checkout' && !isNew && isOfFiles && !output.includes(`branch '${name}'`)) return undefined;
  if (name === '-') return steps.findLast(({ branch }) => branch !== current)?.branch ?? { name: undefined };
  const known = steps.findLast(({ branch }) => branch.name === name)?.branch;
  // No command names the branch that the session began on, but the client recorded where it works.
  const first = steps[0]?.branch;
  const isBack = first !== current && first?.name === undefined && name === recordedBranch;
  return known ?? (isBack ? first : { name });
}
