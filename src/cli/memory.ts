import type { Command } from 'commander';
import type { Context } from '../app/context.ts';
import type { Store } from '../memory/store.ts';
import type { Options, Run } from './action.ts';
import { pageOption, viewOption, wholeNumber } from './options.ts';

const commands = (): Promise<typeof import('../app/memory/commands.ts')> => import('../app/memory/commands.ts');
const chore = async (context: Context, name: string): Promise<string> =>
  (await import('../app/chores.ts')).runChore(context, name);
/** At a terminal, waiting for input would look like a hang. */
const textOf = async ({ host }: Context): Promise<string> => (host.terminal('in') ? '' : host.input());

type Change = (
  documents: typeof import('../app/memory/documents.ts'),
  store: Store,
  options: Options,
  args: string[],
) => Promise<string>;

export function addMemoryCommands(program: Command, run: Run): void {
  const memory = program.command('memory').description("read and write the project's memory");
  const named = (name: string, description: string): Command =>
    memory.command(name).description(description).argument('<name>');
  const changing = (change: Change): ReturnType<Run> =>
    run(async (context, options, args) => {
      const store = (await import('../app/memory/stores.ts')).storeOf(context);
      return (await commands()).changed(
        context,
        await change(await import('../app/memory/documents.ts'), store, options, args),
      );
    });
  const SECTION = ['--section <heading>', 'only the part under this heading'] as const;

  memory
    .command('list')
    .description("each document's size, age and gist")
    .action(run(async (context) => (await commands()).listMemory(context)));
  named('read', 'print a document, or "handoff" or "journal"')
    .addOption(viewOption())
    .option(...SECTION)
    .addOption(pageOption())
    .action(run(async (context, options, [name = '']) => (await commands()).readMemory(context, name, options)));
  for (const [mode, description] of [
    ['write', 'replace a document or section with the text on stdin'],
    ['append', 'add the text on stdin to a document or section'],
  ] as const) {
    named(mode, description)
      .option(...SECTION)
      .option('--confirmed', 'the user has agreed to these decisions')
      .option('--force', 'write a near-duplicate, or into spec what looks undecided')
      .action(
        run(async (context, options, [name = '']) =>
          (await commands()).writeMemory(context, mode, name, await textOf(context), options),
        ),
      );
  }
  named('delete', 'remove a document or section; it can be restored')
    .option(...SECTION)
    .action(changing(({ deleteDocument }, store, { section }, [name = '']) => deleteDocument(store, name, section)));
  named('confirm', 'mark a proposed decision as confirmed')
    .option(...SECTION)
    .action(changing(({ confirmDecision }, store, { section }, [name = '']) => confirmDecision(store, name, section)));
  named('history', 'list the overwritten and deleted versions').action(
    run(async (context, _, [name = '']) => (await commands()).history(context, name)),
  );
  named('restore', 'get a version back')
    .argument('[number]', 'which one (default: the newest)', wholeNumber(1))
    .action(
      changing(({ restoreDocument }, store, _, [name = '', number]) =>
        restoreDocument(store, name, number === undefined ? undefined : wholeNumber(1)(number)),
      ),
    );
  named('purge', 'destroy the earlier versions').action(
    changing(({ purgeVersions }, store, _, [name = '']) => purgeVersions(store, name)),
  );
  memory
    .command('handoff')
    .description('leave the text on stdin as a note for the next session')
    .action(run(async (context, { session }) => (await commands()).handoff(context, await textOf(context), session)));
  memory
    .command('sync')
    .description('commit, pull and push the store')
    .action(run((context) => chore(context, 'memory sync')));
  memory
    .command('condense')
    .description("summarise the journal's last days with the configured model")
    .action(run((context) => chore(context, 'memory condense')));

  program
    .command('lineage')
    .description("list a note's anchors")
    .argument('<note>')
    .option('--deep', 'quote what was said then')
    .action(
      run(async (context, { deep = false }, [note = '']) =>
        (await import('../app/memory/lineage.ts')).lineage(context, note, deep),
      ),
    );
  program
    .command('check')
    .description("check the memory's links, index and anchors")
    .action(run(async (context) => (await import('../app/memory/check.ts')).check(context)));
  program
    .command('archive')
    .description("keep a compressed, unredacted copy of the project's transcripts")
    .option('--forget <id>', "remove one session's copy")
    .action(
      run(async (context, { forget }) =>
        forget === undefined ? chore(context, 'archive') : (await import('../app/archive.ts')).forget(context, forget),
      ),
    );
  // The hook at a session's end starts this.
  program
    .command('chores', { hidden: true })
    .action(run(async (context) => (await import('../app/chores.ts')).runChores(context)));
}
