// The session's branch and commits that another checkout lacks, and the git commands that bring them.
import type { CloneState, Effect, Facts, GitState } from '../../../core/model/briefing.ts';
import { shellWord } from '../../../session/context.ts';
import type { Holdings } from './holdings.ts';

/** Git would refuse the name, or take it for an option or a forced update. */
const UNFIT_NAME = /^[-+@]|[\p{C}\s~^:?*[\\]|\.\.|@\{|^.{200}/u;

export type MissingHistory = Pick<CloneState, 'missingBranch' | 'missingCommits' | 'runThere' | 'runHere'>;

export function missingHistory(
  facts: Facts,
  started: number | undefined,
  git: GitState,
  holdings: Holdings,
): MissingHistory {
  const { effects } = facts;
  const { branch } = facts.session;
  const missingCommits = effects.flatMap((effect, index): CloneState['missingCommits'] => {
    if (effect.kind !== 'commit' || isCheckedOut(effect, holdings, started)) return [];
    const isPushed = effects.slice(index).some(isBranchPush);
    const unfetched = isPushed ? 'pushed' : 'not_pushed';
    return [{ hash: effect.id, subject: effect.text, state: holdings.places.has(effect.id) ? 'fetched' : unfetched }];
  });
  const isBranchMissing = branch !== null && branch !== git.branch && !hasBranch(holdings, branch);
  const missing = { missingBranch: isBranchMissing ? branch : null, missingCommits, runThere: [], runHere: [] };
  if (!isBranchMissing && missingCommits.length === 0) return missing;

  const pushes = effects.filter(isBranchPush);
  const pushedAs = pushes.some(({ id }) => id === branch) ? branch : pushes.at(-1)?.id;
  const name = pushedAs || branch;
  const remote = holdings.remotes.includes('origin') ? 'origin' : (holdings.remotes[0] ?? 'origin');
  if (!name || [name, remote, branch ?? name].some((word) => UNFIT_NAME.test(word))) return missing;
  const needsPush = missingCommits.some(({ state }) => state === 'not_pushed') || (isBranchMissing && !pushes.length);
  const needsFetch = isBranchMissing || missingCommits.some(({ state }) => state !== 'fetched');
  const isLocal = holdings.branches.includes(`refs/heads/${name}`);
  const isBehind = needsFetch || (name === git.branch && holdings.branches.includes(`refs/remotes/${remote}/${name}`));
  const source = branch && branch !== name ? `${branch}:${name}` : name;
  return {
    ...missing,
    runThere: needsPush ? [`git push origin ${shellWord(source)}`] : [],
    runHere: [
      needsFetch && `git fetch ${shellWord(remote)}`,
      name !== git.branch && `git switch ${shellWord(name)}`,
      isLocal && isBehind && `git merge --ff-only ${shellWord(`${remote}/${name}`)}`,
    ].filter((command) => command !== false),
  };
}

export function hasBranch({ branches, remotes }: Holdings, name: string): boolean {
  return ['heads', ...remotes.map((remote) => `remotes/${remote}`)].some((at) =>
    branches.includes(`refs/${at}/${name}`),
  );
}

/** A rebase changes the hash and keeps the subject. A commit that git made quietly may have neither. */
function isCheckedOut({ id, text, from }: Effect, { places, subjects }: Holdings, started = 0): boolean {
  // An older commit may have the same subject.
  const isRewritten = (subjects.get(text) ?? -1) >= (from ? 0 : started);
  return places.get(id) === 'checked_out' || isRewritten || (!id && !text);
}

function isBranchPush({ kind, text }: Effect): boolean {
  return kind === 'push' && text !== '[new tag]';
}
