import { gitAt } from './git.ts';
import { INERT } from './inert.ts';

/** Gives a file's versions in git as of a time: on `branch`, and then on HEAD. A git that fails has none. */
export function pastVersions(
  checkout: string,
  branch: string | undefined,
): (name: string, time: number) => Promise<string[]> {
  const answers = new Map<string, Promise<string | undefined>>();
  // simple-git throws at once if the folder is gone.
  const run = async (args: string[]): Promise<string> => gitAt(checkout, INERT).raw(args);
  const ask = (...args: string[]): Promise<string | undefined> => {
    const key = args.join('\0');
    const answer = answers.get(key) ?? run(args).catch(() => undefined);
    answers.set(key, answer);
    return answer;
  };
  const branches =
    branch && /^[^\s~^:?*[\\]+$/.test(branch) ? [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`] : [];
  const commitsAt = async (time: number): Promise<string[]> => {
    const commits = [];
    for (const tip of [...branches, 'HEAD']) {
      const log = await ask('log', '--first-parent', '--no-show-signature', '-2000', '--format=%H %ct', tip, '--');
      const listed = [...(log ?? '').matchAll(/^(\w+) (\d+)$/gm)];
      // A shallow or rebased history may have nothing so old.
      commits.push((listed.find(([, , seconds]) => Number(seconds) * 1000 <= time) ?? listed.at(-1))?.[1]);
    }
    return [...new Set(commits)].filter((commit) => commit !== undefined);
  };
  return async (name, time) => {
    const versions = [];
    for (const commit of await commitsAt(time)) versions.push(await ask('cat-file', 'blob', `${commit}:${name}`));
    return versions.filter((version) => version !== undefined);
  };
}
