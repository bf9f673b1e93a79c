import { CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { personAt, screenAt } from '../../clients/person.ts';
import { EXIT } from '../../core/errors.ts';
import type { Host } from '../../core/host.ts';
import { outputOf } from '../../session/command/runner.ts';
import { loadCommands } from '../commands.ts';
import { withContext } from '../context.ts';
import { type Call, calledName, parseCall } from './program.ts';
import { withOptionsSpelt, withTextJoined } from './spelling.ts';

/** A good call loads only its own command. Help and wrong calls are parsed again, with every command and in the user's language. */
export async function runCli(typed: string[], host: Host): Promise<number> {
  const argv = withTextJoined(withOptionsSpelt(typed));
  let name = 'brief';
  let call: Call | undefined;
  let isUnknown = false;
  try {
    ({ name, isUnknown } = calledName(argv));
    call = parseCall(argv, await loadCommands([name]));
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.code === 'commander.version') {
      host.out(`${manifest.version}\n`);
      return EXIT.done;
    }
  }
  return call
    ? answer(call, await withWrappedErrors(host))
    : (await import('./explain.ts')).explain(argv, host, { name, isUnknown });
}

async function answer({ name, command, fields }: Call, plain: Host): Promise<number> {
  const host = personAt(plain, 'err') ? (await import('../../core/text/progress.ts')).withProgressBar(plain) : plain;
  const size = fields.json ? undefined : screenAt(host, 'out');
  const person = size && (await import('./person.ts'));
  const { text, code } = await withContext(host, fields, (context) => {
    // The doctor reports these itself.
    for (const problem of name === 'doctor' ? [] : context.configProblems)
      context.warn(context.view.say.configProblem(problem));
    return outputOf(command, context, fields, size && person?.screenFor(host, size, context.view.lang));
  }).catch((error: unknown) => {
    // Clears the bar for the error's message.
    if (host.progress) host.err('');
    throw error;
  });
  if (person && command.layout) await person.printPaged(text, host, size);
  else host.out(text);
  return code;
}

/** A host whose errors and warnings are wrapped for a person. The progress bar ends no line, and passes as it is. */
export async function withWrappedErrors(host: Host): Promise<Host> {
  const size = screenAt(host, 'err');
  if (!size) return host;
  const { screenFor } = await import('./person.ts');
  return { ...host, err: (text) => host.err(text.endsWith('\n') ? screenFor(host, size).lines(text) : text) };
}
