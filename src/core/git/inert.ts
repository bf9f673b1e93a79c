// A checkout may be a download, with a `.git/config` of anyone's making. Looking at it must run nothing that it names.

interface Overrides {
  config: string[];
  env: Record<string, string>;
}

/** Enough for `log` and `ls-files`. */
export const INERT: Overrides = {
  config: [
    // Before git 2.36, `false` would be the name of a program.
    'core.fsmonitor=',
    'core.hooksPath=/dev/null',
    'log.showSignature=false',
    'status.submoduleSummary=false',
  ],
  // A partial clone fetches what it lacks, through the ssh command or upload-pack that its settings name.
  env: { GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1', GIT_PAGER: 'cat' },
};

const USER_SCOPES = ['system', 'global', 'command'];

/** `status` also runs filters. `listed` is the output of `git config --list --show-scope --name-only -z`. */
export function inertStatus(listed: string): Overrides {
  const settings = [...listed.matchAll(/([^\0]*)\0([^\0]*)\0/g)].map(([, scope = '', key = '']) => ({ scope, key }));
  const own = settings.filter(({ scope }) => !USER_SCOPES.includes(scope));
  // The user's own LFS filter would run the repository's extensions.
  const suspects = own.some(({ key }) => key.startsWith('lfs.extension.')) ? settings : own;
  const filters = new Set(suspects.flatMap(({ key }) => /^filter\..*\./s.exec(key) ?? []));
  if ([...filters].some((filter) => filter.includes('\ufffd'))) throw new Error("a filter's name is not UTF-8");
  const keys = [...filters].flatMap((filter) => ['clean', 'smudge', 'process', 'required'].map((key) => filter + key));
  // Renames are found from contents, which a partial clone may lack. `true` also rules out copies, which simple-git misreads.
  const isPartial = own.some(({ key }) => /\.(?:promisor|partialclone)$/.test(key));
  return {
    config: [...INERT.config, `status.renames=${!isPartial}`, ...keys.filter(isPlain).map((key) => `${key}=`)],
    env: { ...INERT.env, ...blanked(keys.filter((key) => !isPlain(key))) },
  };
}

/** `-c` ends a key at its first `=`. */
function isPlain(key: string): boolean {
  return !key.includes('=');
}

/** These keys set to nothing, after the user's own GIT_CONFIG_COUNT settings. */
function blanked(keys: string[]): Record<string, string> {
  if (keys.length === 0) return {};
  const first = Number(process.env.GIT_CONFIG_COUNT) || 0;
  const pairs = keys.flatMap((key, index) => [
    [`GIT_CONFIG_KEY_${first + index}`, key],
    [`GIT_CONFIG_VALUE_${first + index}`, ''],
  ]);
  return { ...Object.fromEntries(pairs), GIT_CONFIG_COUNT: String(first + keys.length) };
}
