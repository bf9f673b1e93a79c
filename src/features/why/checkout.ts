// The files that `why` may read: those of the project's checkout, on disk and in git.
import { join } from 'node:path';
import { blameOf, type Commit, commitNamed, currentBranch, type Version, versionsOf } from '../../core/git/history.ts';
import { realPath } from '../../core/git/repository.ts';
import { lookAt } from '../../core/io/disk.ts';
import type { Session } from '../../core/model/session.ts';
import { isWithin, samePath } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { belongsTo } from '../../session/project.ts';
import { projectFiles } from '../../work/paths/checkout-paths.ts';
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

  /**
   * Names a session's files from the top of the checkout that they were in. `copy` tells one working copy from another,
   * and is undefined for this one. `files` are the paths that the session used.
   */
  namesIn(session: Session, files: string[]): (recorded: string) => { path: string; copy?: string } | undefined {
    const { context, top } = this;
    const { branch, exported } = session;
    const projectFile = projectFiles(context, session, { files, directory: top });
    const hasLeft = !belongsTo(session, context.project);
    const isOnBranch = !branch || !this.branch || branch === this.branch;
    return (recorded) => {
      const file = projectFile(recorded);
      if (!file || (file.isStandIn && hasLeft)) return undefined;
      if (!file.isStandIn && isOnBranch && this.isTop(file.checkout)) return { path: file.name };
      const source = file.isStandIn ? file.recordedCheckout : file.checkout;
      return { path: file.name, copy: `${exported ? 'synced ' : ''}${source} ${branch}` };
    };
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
