// File contents as git stores them, in an index and an object folder of our own, so that the repository is not touched.
import { mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gitAt } from '../../../core/git/git.ts';
import { INERT } from '../../../core/git/inert.ts';
import type { Git } from '../patch.ts';

/** With these on, git would pass over a file's edits, or refuse its line ends. */
const SETTINGS = ['core.ignoreStat', 'core.sparseCheckout', 'core.safecrlf', 'core.ignoreCase'].flatMap((key) => [
  '-c',
  `${key}=false`,
]);

/** Git's id of the content, by path. */
export type Ids = Map<string, string>;

export class Blobs {
  readonly #git: Git;
  readonly #root: string;
  readonly #scratch: string;
  readonly #env: Record<string, string>;
  #count = 0;

  static async open(git: Git, root: string, scratch: string): Promise<Blobs> {
    const objects = resolve(root, (await git(['rev-parse', '--git-path', 'objects'])).trim());
    return new Blobs(git, root, scratch, objects);
  }

  private constructor(git: Git, root: string, scratch: string, objects: string) {
    this.#git = git;
    this.#root = root;
    this.#scratch = scratch;
    const own = join(scratch, 'objects');
    mkdirSync(own);
    this.#env = { GIT_OBJECT_DIRECTORY: own, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects) };
  }

  /** The checkout's files, as `git add` would store them. */
  async ofCheckout(paths: string[]): Promise<Ids> {
    // Whether git converts a file's line ends depends on what is staged for it.
    const staged = idsIn(await this.#git(['ls-files', '--stage', '-z']));
    const wanted = new Set(paths);
    const git = await this.#withIndex(new Map([...staged].filter(([path]) => wanted.has(path))));
    await git(['update-index', '--add', '-z', '--stdin'], { input: paths.map((path) => `${path}\0`).join('') });
    return idsIn(await git(['ls-files', '--stage', '-z']));
  }

  async patched(bases: Ids, input: Buffer): Promise<Ids> {
    const git = await this.#withIndex(bases);
    await git(['apply', '--cached', '--whitespace=nowarn', '-'], { input });
    return idsIn(await git(['ls-files', '--stage', '-z']));
  }

  /** Gives a reader of these files as a checkout here would hold them: line ends, encoding and the user's own filters. */
  async checkedOut(ids: Ids): Promise<(path: string) => Buffer> {
    const folder = this.#freeName();
    const git = await this.#withIndex(ids);
    await git(['checkout-index', '--all', '--force', `--prefix=${folder.replaceAll('\\', '/')}/`]);
    return (path) => readFileSync(join(folder, path));
  }

  /** The whole id of the content whose id begins so, if the repository has it. */
  find(start: string): Promise<string | undefined> {
    return this.#git(['rev-parse', '--verify', '--quiet', `${start}^{blob}`]).then(
      (id) => id.trim(),
      () => undefined,
    );
  }

  /** As Latin-1, which keeps every byte. */
  async read(id: string): Promise<string> {
    const git = gitAt(this.#root, { config: INERT.config, env: { ...INERT.env, ...this.#env } });
    return (await git.binaryCatFile(['blob', id])).toString('latin1');
  }

  async store(text: string): Promise<string> {
    const input = Buffer.from(text, 'latin1');
    return (await this.#git(['hash-object', '-w', '--stdin'], { env: this.#env, input })).trim();
  }

  async #withIndex(ids: Ids): Promise<Git> {
    const env = { ...this.#env, GIT_INDEX_FILE: this.#freeName() };
    const git: Git = (args, more) => this.#git([...SETTINGS, ...args], { ...more, env });
    const input = [...ids].map(([path, id]) => `100644 ${id}\t${path}\0`).join('');
    if (input) await git(['update-index', '-z', '--index-info'], { input });
    return git;
  }

  #freeName(): string {
    return join(this.#scratch, String(++this.#count));
  }
}

function idsIn(listed: string): Ids {
  return new Map([...listed.matchAll(/100\d{3} (\w+) 0\t([^\0]*)\0/g)].map(([, id = '', path = '']) => [path, id]));
}
