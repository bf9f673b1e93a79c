import { Command, CommanderError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { type Context, createContext, type Settings } from '../app/context.ts';
import { EXIT } from '../model/errors.ts';
import type { Host } from '../model/host.ts';
import { addSharedOptions, pageOption } from './options.ts';

interface Options extends Settings {
  session?: string;
  query?: string;
  list?: boolean;
  limit: number;
  page: number;
}

export async function runCli(argv: string[], host: Host): Promise<number> {
  // Each use case is loaded when it is asked for, to keep start-up short.
  const run = (useCase: (context: Context, options: Options, args: string[]) => Promise<string>) =>
    async function (this: Command): Promise<void> {
      const options = this.optsWithGlobals<Options>();
      host.out(await useCase(createContext(host, options), options, this.args));
    };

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
        if (options.list) return (await import('../app/list.ts')).list(context, options.limit, options.query);
        return (await import('../app/brief.ts')).brief(context, options);
      }),
    );
  addSharedOptions(program);

  program
    .command('show')
    .description('print the record that a ref names')
    .argument('<ref>')
    .addOption(pageOption())
    .action(run(async (context, options, [ref = '']) => (await import('../app/show.ts')).show(context, ref, options)));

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

  program
    .command('install')
    .description('install the skill for Claude Code')
    .action(run(async (context) => (await import('../app/install.ts')).install(context)));

  try {
    await program.parseAsync(argv, { from: 'user' });
    return EXIT.done;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.wrongCall;
    throw error;
  }
}
