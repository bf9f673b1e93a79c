// How a fresh session of a client is started on earlier work: where, with which program, and with what first prompt.
import { isAbsolute, join, resolve } from 'node:path';
import { setupOf } from '../../clients/setups.ts';
import type { Host } from '../../core/host.ts';
import { isDirectory } from '../../core/io/files.ts';
import { commandOnPath } from '../../core/io/programs.ts';
import type { ClientName, Session } from '../../core/model/session.ts';
import { IS_WINDOWS, localSpelling } from '../../core/paths.ts';
import { commandLine, type Shell } from '../../core/shell/command-line.ts';
import { type Context, shellWord } from '../../session/context.ts';
import { recordedRoot } from '../../session/project.ts';
import { promptWords } from './words.ts';

/** Any other id could be a sentence that a transcript put there. */
const PLAIN_ID = /^\w[\w.-]{0,99}$/;

export interface Launch {
  argv: [program: string, ...args: string[]];
  /** Absent if the work's directory is not on this machine. */
  directory: string | undefined;
  /** Both, for a person to paste. */
  line: string;
  shell: Shell;
  /** The client that it starts, as people call it. */
  product: string;
}

interface Way {
  client?: ClientName;
  directory?: string | undefined;
  /** The file that holds the session, if its id would not find it. */
  file?: string | undefined;
}

export function launchOf(
  context: Context,
  session: Pick<Session, 'id' | 'shortId' | 'client' | 'cwd'>,
  way: Way = {},
): Launch {
  const { host, view } = context;
  const { client = session.client, directory = workDirectory(host, session.cwd), file } = way;
  const { product, startWith } = setupOf(client, host);
  const say = promptWords[view.lang];
  const id = PLAIN_ID.test(session.id) ? session.id : session.shortId;
  const sentences = [
    say.readBriefing(session.shortId, briefingCommand(context, file ? pathWord(file) : shellWord(id))),
    client !== session.client && say.anotherModel(setupOf(session.client, host).product),
    say.goOn,
  ];
  const argv = startWith(sentences.filter(Boolean).join(say.space));
  const shell = IS_WINDOWS ? 'powershell' : 'sh';
  return { argv, directory, line: commandLine(shell, directory, argv), shell, product };
}

/** The recorded directory or, for a worktree or folder that was removed, its repository. */
export function workDirectory(host: Host, recorded: string): string | undefined {
  return [localSpelling(recorded), recordedRoot(host, recorded)].find((path) => isAbsolute(path) && isDirectory(path));
}

function briefingCommand({ host, settings, view }: Context, session: string): string {
  const words = [
    ownCommand(host),
    `--session ${session}`,
    settings.projectsDir && `--projects-dir ${pathWord(resolve(host.cwd, settings.projectsDir))}`,
    (view.lang === 'ja' || settings.lang) && `--lang ${view.lang}`,
  ];
  return words.filter(Boolean).join(' ');
}

function ownCommand(host: Host): string {
  if (commandOnPath(host)) return 'tsuzuki';
  const node = pathWord(process.execPath);
  // On Windows the agent's shell may be Bash or PowerShell, and no quoting of a command's name suits both.
  const runner = IS_WINDOWS && /^['"]/.test(node) ? 'node' : node;
  return `${runner} ${pathWord(join(host.packageRoot, 'scripts', 'tsuzuki.cjs'))}`;
}

function pathWord(path: string): string {
  return shellWord(IS_WINDOWS ? path.replaceAll('\\', '/') : path);
}
