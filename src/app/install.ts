import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { configDirectory } from '../clients/claude-code/index.ts';
import { listNames, readText } from '../io/files.ts';
import { EXIT, TsuzukiError } from '../model/errors.ts';
import { realPath } from '../workspace/repository.ts';
import type { Context } from './context.ts';

/** How a skill in the repository names the package's root. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code expands it
const ROOT_IN_SKILL = '${CLAUDE_SKILL_DIR}/../..';
const LAUNCHER = 'scripts/tsuzuki.cjs';
const COMPILER = 'scripts/compile.cjs';
const PROGRAM = [LAUNCHER, COMPILER, 'dist', 'fixtures/sample', 'references', 'skills'];

/** Copies the program beside the skills, so that they outlive the checkout or npm cache that they came from. */
export function install({ host, view }: Context): string {
  const config = configDirectory(host);
  const program = join(config, 'tsuzuki');
  const skills = listNames(join(host.packageRoot, 'skills')).map((name) => ({
    name,
    folder: join(config, 'skills', name),
  }));
  const foreign = [
    ...skills
      .filter(({ folder }) => readText(join(folder, 'SKILL.md'))?.includes(LAUNCHER) === false)
      .map(({ folder }) => folder),
    ...(listNames(program).length > 0 && !existsSync(join(program, LAUNCHER)) ? [program] : []),
  ];
  if (foreign[0]) throw new TsuzukiError(EXIT.wrongCall, view.say.problems.foreignSkill(foreign[0]));

  if (realPath(host.packageRoot) !== realPath(program)) copyProgram(host.packageRoot, program);
  for (const { name, folder } of skills) {
    const skill = readFileSync(join(program, 'skills', name, 'SKILL.md'), 'utf8');
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      join(folder, 'SKILL.md'),
      skill.replaceAll(ROOT_IN_SKILL, () => program.replaceAll('\\', '/')),
    );
  }
  return view.say.installed([...skills.map(({ folder }) => folder), program]);
}

// The old copy goes only once the new one is whole.
function copyProgram(from: string, to: string): void {
  const fresh = `${to}.${process.pid}.new`;
  try {
    for (const part of PROGRAM) cpSync(join(from, part), join(fresh, part), { recursive: true });
    // A packed cache suits only the Node that made it. Should this fail, starts are merely slower.
    spawnSync(process.execPath, [join(fresh, COMPILER)], { stdio: 'ignore' });
    rmSync(to, { recursive: true, force: true });
    renameSync(fresh, to);
  } finally {
    rmSync(fresh, { recursive: true, force: true });
  }
}
