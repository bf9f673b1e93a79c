// The command line that starts a fresh session of a client, and has our skill continue an earlier one in it.
import { existsSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { setupOf } from '../../clients/setups.ts';
import type { SessionLabel } from '../../core/model/briefing.ts';
import { localSpelling } from '../../core/paths.ts';
import type { Context } from '../../session/context.ts';
import { recordedRoot } from '../../session/project.ts';
import { commandLine, type Shell, shWord } from './command-line.ts';

const SKILL = 'continue-work';

export interface ContinueCommand {
  line: string;
  shell: Shell;
  /** The client, as people call it. */
  product: string;
  /** Absent if neither the session's directory nor its repository is on this machine. */
  directory: string | undefined;
  hasSkill: boolean;
}

export function continueCommand(
  { host, settings, view }: Context,
  { id, client, cwd }: Pick<SessionLabel, 'id' | 'client' | 'cwd'>,
): ContinueCommand {
  const setup = setupOf(client, host);
  const shell = process.platform === 'win32' ? 'powershell' : 'sh';
  const directory = [localSpelling(cwd), recordedRoot(host, cwd)].find((path) => isAbsolute(path) && existsSync(path));
  const hasPlugin = setup.hasPlugin(directory ?? host.home);
  const projectsDir = settings.projectsDir && resolve(host.cwd, settings.projectsDir);
  // The agent puts these into a command of its own, so they are quoted a second time.
  const options = [
    `--session ${shWord(id)}`,
    projectsDir && `--projects-dir ${shWord(shell === 'sh' ? projectsDir : projectsDir.replaceAll('\\', '/'))}`,
    view.lang === 'ja' && '--lang ja',
  ];
  const argv = setup.startWith(`Use the ${SKILL} skill with ${options.filter(Boolean).join(' ')}`);
  return {
    line: commandLine(shell, directory, argv),
    shell,
    product: setup.product,
    directory,
    hasSkill: hasPlugin || existsSync(join(setup.skillsFolder, SKILL)),
  };
}
