import { Command, CommanderError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { EXIT } from '../model/errors.ts';
import type { Host } from '../model/host.ts';
import { runner } from './action.ts';
import { addMemoryCommands } from './memory.ts';
import { addSharedOptions, choiceOption, numberRange, pageOption, viewOption, wholeNumber } from './options.ts';
import { addServerCommands } from './servers.ts';

const DEFAULT_LIMIT = 10;

export async function runCli(argv: string[], host: Host): Promise<number> {
  let exitCode: number = EXIT.done;
  const run = runner(host, (code) => {
    exitCode = code;
  });
  const program = new Command('tsuzuki')
    .description('Print a briefing of an earlier coding-agent session, by default the latest of this project.')
    .version(manifest.version)
    .exitOverride()
    .configureOutput({ writeOut: host.out, writeErr: host.err })
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Run tsuzuki --help for the options.')
    .addOption(new Option('--query <words>', 'brief the session that best matches these words').conflicts('session'))
    .addOption(new Option('--list', 'list recent sessions with their endings').conflicts('session'))
    .action(
      run(async (context, options) => {
        if (options.list)
          return (await import('../app/list.ts')).list(context, options.limit ?? DEFAULT_LIMIT, options.query);
        return (await import('../app/brief.ts')).brief(context, options);
      }),
    );
  addSharedOptions(program);

  program
    .command('show')
    .description('read back a record, a turn or a session')
    .argument('<target>', 'a ref, a session id, or SESSION@TIME')
    .addOption(viewOption())
    .option('--turn <n>', 'the turn, or the range N-M, that a section shows', numberRange)
    .addOption(pageOption())
    .action(run(async (context, options, [ref = '']) => (await import('../app/show.ts')).show(context, ref, options)));

  program
    .command('search')
    .description('search what was said in this project, or with --all in every project')
    .argument('[terms...]', 'literal words that must all match; quotes make a phrase')
    .option('--tools', 'search tool calls and their output too')
    .option('--since <time>', 'such as 2026-12-01, 2026年12月1日, 3d or yesterday')
    .option('--until <time>', 'a day counts to its end')
    .addOption(
      choiceOption('--role <speaker>', 'only this speaker', [
        'user',
        'assistant',
        'subagent',
        'summary',
        'tool',
        'memory',
      ]),
    )
    .option('--branch <name>', 'only what was said on this git branch')
    .option('--context <n>', 'show this many messages before and after each hit', wholeNumber(0))
    .action(
      run(async (context, { limit = DEFAULT_LIMIT, ...options }, terms) =>
        (await import('../app/search.ts')).search(context, terms, { ...options, limit }),
      ),
    );

  program
    .command('projects')
    .description('list the projects that have sessions')
    .action(run(async (context, { limit }) => (await import('../app/projects.ts')).projects(context, limit)));

  program
    .command('agents')
    .description("list a session's subagents, with their results and changed files")
    .option('--retry', 'print a packet to relaunch each unfinished or failed one')
    .option('--out <dir>', 'save each result and each packet to a file of its own')
    .addOption(pageOption())
    .action(run(async (context, options) => (await import('../app/agents.ts')).agents(context, options)));

  program
    .command('recover')
    .description("print a file's last known content, rebuilt from the transcripts")
    .argument('<file>')
    .action(
      run(async (context, { session }, [file = '']) =>
        (await import('../app/recover.ts')).recover(context, file, session),
      ),
    );

  addMemoryCommands(program, run);
  addServerCommands(program, run);

  for (const [name, description] of [
    ['install', 'install the skills and hooks'],
    ['uninstall', 'remove them again; memory and configuration stay'],
  ] as const) {
    program
      .command(name)
      .description(description)
      .option('--dry-run', 'only show what would change')
      .action(run(async (context, { dryRun = false }) => (await import('../app/install.ts'))[name](context, dryRun)));
  }

  program
    .command('doctor')
    .description('check the installation, the hooks and the settings')
    .action(run(async (context) => (await import('../app/doctor.ts')).doctor(context)));

  // `main` runs it; this is for the help.
  program.command('hook').description('answer a Claude Code hook, given its JSON on stdin');

  try {
    await program.parseAsync(argv, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongCall;
    throw error;
  }
}
