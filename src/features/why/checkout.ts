// The files that `why` may read: those of the project's checkout, on disk and in git.
import { join } from 'node:path';
import { blameOf, type Commit, commitNamed, currentBranch, type Version, versionsOf } from '../../core/git/history.ts';
import { realPath } from '../../core/git/repository.ts';
import { lookAt } from '../../core/io/disk.ts';
import { isWithin, samePath } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import type { Checkouts } from '../../work/paths/checkouts.ts';
import { whyWords } from './words.ts';

export class Checkout {
  readonly top: string;
  branch: string | undefined;
  /** The commit whose history is read. Undefined without git. */
  tip: Commit | undefined;
  private readonly context: Context;
  private readonly versions = new Map<string, Promise<Version[]>>();
  private hasWarned = false;

  private constructor(context: Context) {
    const { repository, directory } = context.project;
    this.context = context;
    this.top = repository?.checkout ?? realPath(directory);
  }

  static async open(context: Context): Promise<Checkout> {
    const checkout = new Checkout(context);
    [checkout.tip, checkout.branch] = await Promise.all([checkout.commitNamed('HEAD'), checkout.ask(currentBranch)]);
    return checkout;
  }

  commitNamed(name: string): Promise<Commit | undefined> {
    return this.ask((top) => commitNamed(top, name));
  }

  /** Undefined for what is no text file, or is a link that leads out of the project. */
  textOf(path: string): string | undefined {
    const real = realPath(join(this.top, path));
    const text = isWithin(real, this.top) ? lookAt(real)?.text() : undefined;
    return text?.includes('\0') ? undefined : text;
  }

  versionsOf(path: string): Promise<Version[]> {
    const { tip } = this;
    const read = async (): Promise<Version[]> =>
      (tip && (await this.ask((top) => versionsOf(top, tip.id, path)))) ?? [];
    const versions = this.versions.get(path) ?? read();
    this.versions.set(path, versions);
    return versions;
  }

  async blameOf(path: string): ReturnType<typeof blameOf> {
    const { tip } = this;
    const [latest] = await this.versionsOf(path);
    return (tip && latest?.text ? await this.ask((top) => blameOf(top, tip.id, path)) : undefined) ?? [];
  }

  isTop(directory: string): boolean {
    return samePath(realPath(directory), this.top);
  }

  /** The top of the checkout that a recorded path lies in. It may be a worktree that has been removed. */
  topOf(path: string, checkouts: Checkouts): string | undefined {
    const { roots, repository, directory } = this.context.project;
    const tops = roots.filter((root) => !repository || root === repository.checkout || !this.isInside(root, directory));
    const [known] = tops.filter((top) => isWithin(path, top)).sort((a, b) => b.length - a.length);
    const own = checkouts.rootOf(path);
    const isWorktree = own !== path && /[/.-](?:worktrees?|wt)\/[^/]+$/.test(own) && (!known || isWithin(own, known));
    return isWorktree ? own : known;
  }

  /** The project's directory is among its roots even when it is only a folder of the checkout. */
  private isInside(root: string, directory: string): boolean {
    return (root === directory || root === realPath(directory)) && !this.isTop(root);
  }

  /** If git fails, that is said once, and the sessions alone decide. */
  async ask<T>(question: (top: string) => Promise<T>): Promise<T | undefined> {
    const { project, warn, view } = this.context;
    if (!project.repository) return undefined;
    return question(this.top).catch((error: Error) => {
      if (!this.hasWarned) warn(whyWords[view.lang].gitFailed(error.message.trim().split('\n', 1)[0] ?? ''));
      this.hasWarned = true;
      return undefined;
    });
  }
}
