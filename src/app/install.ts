import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { configDirectory } from '../clients/claude-code/folders.ts';
import { enablesPlugin } from '../clients/claude-code/plugin.ts';
import { HOOK_EVENTS, parseSettings, withOurHooks, withoutOurHooks } from '../clients/claude-code/settings.ts';
import { homesOf } from '../clients/homes.ts';
import { ifPresent, isDirectory, listNames, readText } from '../io/files.ts';
import { EXIT, TsuzukiError } from '../model/errors.ts';
import type { Host } from '../model/host.ts';
import type { ClientName } from '../model/session.ts';
import { realPath } from '../workspace/repository.ts';
import { tsuzukiHome } from './config.ts';
import type { Context } from './context.ts';

/** How a skill in the repository names the package's root. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code expands it
const ROOT_IN_SKILL = '${CLAUDE_SKILL_DIR}/../..';
const CLAUDE_ONLY = /^allowed-tools: .*\n| --exclude "\$\{CLAUDE_SESSION_ID\}"/gm;
export const LAUNCHER = 'scripts/tsuzuki.cjs';
const COMPILER = 'scripts/compile.cjs';
const PROGRAM = [LAUNCHER, COMPILER, 'dist', 'fixtures/sample', 'references', 'skills'];

interface Change {
  kind: 'write' | 'remove' | 'addHooks' | 'removeHooks';
  path: string;
  apply(): void;
}

/** A copy, so that skills and hooks outlive the checkout or npm cache that they came from. */
export function programDirectory(host: Host): string {
  return join(tsuzukiHome(host), 'program');
}

/** The doctor is a slash command, which only Claude Code runs. */
export function skillNames({ packageRoot }: Host, isShared = false): string[] {
  return listNames(join(packageRoot, 'skills')).filter((name) => !isShared || name !== 'tsuzuki-doctor');
}

/** Codex and OpenCode both read `~/.agents/skills`. */
export function sharedSkills(host: Host): { folder: string; clients: ClientName[] } {
  const homes = homesOf(host);
  const isConfigured = (name: ClientName): boolean =>
    isDirectory(join(host.env.XDG_CONFIG_HOME || join(host.home, '.config'), name));
  const clients = (['codex', 'opencode'] as const).filter(
    (name) => isDirectory(homes[name].dataDirectory) || isConfigured(name),
  );
  return { folder: join(host.home, '.agents', 'skills'), clients };
}

/** With no client here yet, Claude Code is the one to come. */
export function usesClaudeCode(host: Host): boolean {
  return isDirectory(configDirectory(host)) || sharedSkills(host).clients.length === 0;
}

export function install(context: Context, dryRun: boolean): string {
  const {
    host,
    view,
    settings: { client: only },
  } = context;
  const program = programDirectory(host);
  const shared = sharedSkills(host);
  const forOthers = only ? only !== 'claude-code' : shared.clients.length > 0;
  const forClaude = only ? only === 'claude-code' : usesClaudeCode(host);
  const settings = forClaude ? readSettings(context) : undefined;
  const skills = join(configDirectory(host), 'skills');
  // The plugin brings the same skills and hooks.
  const hasPlugin = enablesPlugin(parseSettings(settings?.text ?? ''));
  const changes = forOthers || !hasPlugin ? programCopy(host, program) : [];
  if (settings && hasPlugin)
    changes.push(...skillRemovals(host, skills), ...settings.changeTo('removeHooks', withoutOurHooks(settings.text)));
  else if (settings)
    changes.push(
      ...skillWrites(context, skills, program, false),
      ...settings.changeTo('addHooks', withOurHooks(settings.text, program)),
    );
  if (forOthers) changes.push(...skillWrites(context, shared.folder, program, true));
  return carryOut(context, changes, dryRun, hasPlugin ? view.say.setup.pluginInstead : view.say.setup.installed);
}

export function uninstall(context: Context, dryRun: boolean): string {
  const { host, view } = context;
  const program = programDirectory(host);
  const settings = readSettings(context);
  const changes = [
    ...settings.changeTo('removeHooks', withoutOurHooks(settings.text)),
    ...skillRemovals(host, join(configDirectory(host), 'skills')),
    ...skillRemovals(host, sharedSkills(host).folder),
    ...(existsSync(join(program, LAUNCHER)) ? [removal(program)] : []),
  ];
  const hasPlugin = enablesPlugin(parseSettings(settings.text));
  return carryOut(
    context,
    changes,
    dryRun,
    hasPlugin ? view.say.setup.pluginStays : view.say.setup.uninstalled(tsuzukiHome(host)),
  );
}

// Every change is worked out before the first is made, so a refusal leaves all as it was.
function carryOut({ view: { say } }: Context, changes: Change[], dryRun: boolean, closing: string): string {
  if (!dryRun) for (const change of changes) change.apply();
  const lines = changes.map(
    ({ kind, path }) =>
      `${say.setup.changes[kind]}${path}${kind === 'addHooks' ? ` (${HOOK_EVENTS.join(', ')})` : ''}\n`,
  );
  return `${lines.join('') || `${say.setup.nothing}\n`}${dryRun ? say.setup.dryRun : closing}\n`;
}

function readSettings({ host, view }: Context): {
  text: string;
  changeTo(kind: Change['kind'], text: string): Change[];
} {
  const path = join(configDirectory(host), 'settings.json');
  const [, bom = '', text = ''] = /^(\ufeff?)(.*)$/s.exec(ifPresent(() => readFileSync(path, 'utf8')) ?? '') ?? [];
  if (!parseSettings(text)) throw new TsuzukiError(EXIT.wrongCall, view.say.problems.badSettings(path));
  const changeTo = (kind: Change['kind'], changed: string): Change[] => {
    const settings = parseSettings(changed);
    if (!settings) throw new Error(`${path} could not be edited safely, so nothing was changed`);
    return isDeepStrictEqual(settings, parseSettings(text)) ? [] : [{ ...writing(path, bom + changed), kind }];
  };
  return { text, changeTo };
}

function skillWrites({ host, view }: Context, folder: string, program: string, isShared: boolean): Change[] {
  return skillNames(host, isShared).flatMap((name) => {
    const path = join(folder, name, 'SKILL.md');
    const source = readFileSync(join(host.packageRoot, 'skills', name, 'SKILL.md'), 'utf8');
    const skill = (isShared ? source.replace(CLAUDE_ONLY, '') : source).replaceAll(ROOT_IN_SKILL, () =>
      program.replaceAll('\\', '/'),
    );
    const present = readText(path);
    if (present?.includes(LAUNCHER) === false)
      throw new TsuzukiError(EXIT.wrongCall, view.say.problems.foreignSkill(dirname(path)));
    return present === skill ? [] : [writing(path, skill)];
  });
}

function skillRemovals(host: Host, folder: string): Change[] {
  return skillNames(host).flatMap((name) => {
    const path = join(folder, name, 'SKILL.md');
    if (!readText(path)?.includes(LAUNCHER)) return [];
    return [removal(listNames(dirname(path)).length === 1 ? dirname(path) : path)];
  });
}

function writing(path: string, text: string): Change {
  const apply = (): void => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, text);
  };
  return { kind: 'write', path, apply };
}

function removal(path: string): Change {
  return { kind: 'remove', path, apply: () => rmSync(path, { recursive: true, force: true }) };
}

// The old copy goes only once the new one is whole.
function programCopy({ packageRoot }: Host, path: string): Change[] {
  if (realPath(packageRoot) === realPath(path)) return [];
  const apply = (): void => {
    const fresh = `${path}.${process.pid}.new`;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    try {
      mkdirSync(fresh);
      for (const part of PROGRAM) cpSync(join(packageRoot, part), join(fresh, part), { recursive: true });
      // A packed cache suits only the Node that made it. Should this fail, starts are merely slower.
      spawnSync(process.execPath, [join(fresh, COMPILER)], { stdio: 'ignore' });
      rmSync(path, { recursive: true, force: true });
      renameSync(fresh, path);
    } finally {
      rmSync(fresh, { recursive: true, force: true });
    }
  };
  return [{ kind: 'write', path, apply }];
}
