// Finds the program and runs it. A skill's folder may be copied alone, so each skill has this same file.
const { existsSync, readFileSync } = require('node:fs');
const { homedir } = require('node:os');
const { basename, dirname, join, resolve } = require('node:path');

const plugin = join(__dirname, '..', '..', '..');
const home = process.env.TSUZUKI_HOME?.replace(/^~(?=$|[\\/])/, homedir) || join(homedir(), '.tsuzuki');
const installed = resolve(home, 'program');
// Codex fetches a plugin without its dependencies. Such a copy comes last, as it would have to fetch them.
const isReady = ['dist', 'node_modules'].some((name) => existsSync(join(plugin, name)));
const launcher = (isReady ? [plugin] : [installed, plugin])
  .map((root) => join(root, 'scripts', 'tsuzuki.cjs'))
  .find(existsSync);

if (launcher) require(launcher);
else {
  if (Number.parseInt(process.versions.node, 10) < 20) {
    // With no program there is nothing to choose a language.
    console.error(`tsuzuki: Node 20 or later is needed, but this is Node ${process.versions.node}. Install a newer one first.
tsuzuki: Node 20 以降が必要です。先に新しい Node をインストールしてください。`);
  }
  const repository = lockFiles().map(repositoryIn).find(Boolean);
  const remedy = repository
    ? `This one command adds it:\n\n  npx --yes --allow-git=root "git+${repository}" install`
    : 'To add it, run this in a clone of the repository that the skill came from:\n\n  npm start -- install';
  console.error(`tsuzuki: this skill was installed without its program. ${remedy}

If the tsuzuki command is there already, "tsuzuki install" is enough.`);
  process.exitCode = 2;
}

/** Where `npx skills add` (1.5.18) notes each skill's source: in the skill's project, or for the user. */
function lockFiles() {
  const { XDG_STATE_HOME: state } = process.env;
  const own = state ? join(state, 'skills') : join(homedir(), '.agents');
  return [join(dirname(plugin), 'skills-lock.json'), join(own, '.skill-lock.json')];
}

/** As npm spells it, with no password. Undefined unless it is a git URL that every shell takes as plain text. */
function repositoryIn(lockFile) {
  try {
    const { skills } = JSON.parse(readFileSync(lockFile, 'utf8').trim());
    const { sourceType, source, sourceUrl, ref } = skills[basename(dirname(__dirname))];
    if (!['git', 'github', 'gitlab'].includes(sourceType)) return undefined;
    const isShorthand = sourceType === 'github' && !source.includes(':');
    const url = (sourceUrl ?? (isShorthand ? `https://github.com/${source}.git` : source))
      .replace(/^(?=[\w.-]+@)/, 'ssh://')
      .replace(/^(https?:\/\/)[^/]*@/, '$1');
    const pinned = ref ? `${url}#${ref}` : url;
    return /^(?:https?|ssh|file):\/\/[\w.~@:/#+-]+$/.test(pinned) ? pinned : undefined;
  } catch {
    return undefined;
  }
}
