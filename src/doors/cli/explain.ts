import { CommanderError } from 'commander';
import { screenAt } from '../../clients/person.ts';
import { EXIT } from '../../core/errors.ts';
import type { Host } from '../../core/host.ts';
import { printable } from '../../core/text/text.ts';
import type { Language } from '../../core/words/language.ts';
import { memoryWords } from '../../features/memory/words/commands.ts';
import { shellWord } from '../../session/context.ts';
import { COMMANDS, loadCommands, UNNAMED } from '../commands.ts';
import { helpLayout } from './help.ts';
import { pageWords } from './help-words.ts';
import { JAPANESE_HELP, translated } from './japanese.ts';
import { languageOfCall } from './language.ts';
import { printPaged, screenFor } from './person.ts';
import { type Manner, operandsOf, parseCall } from './program.ts';
import { HELP_FLAGS } from './spelling.ts';

const PIPED_COLUMNS = 80;

/** Prints the help, or what is wrong with a call of the command `name`. No command runs. */
export async function explain(
  argv: string[],
  host: Host,
  { name, isUnknown }: { name: string; isUnknown: boolean },
): Promise<number> {
  const lang = await languageOfCall(argv, host);
  const isStray = isUnknown && name === UNNAMED;
  // Without the unnamed command, the parser takes a stray word for a command, and suggests the nearest.
  const commands = await loadCommands(Object.keys(COMMANDS).filter((other) => !isStray || other !== UNNAMED));
  const size = screenAt(host, 'out');
  const screen = size && screenFor(host, size);
  let page = '';
  const manner: Manner = {
    lang,
    groups: { memory: memoryWords[lang].summary },
    help: { ...helpLayout(commands, lang, screen), ...(lang === 'ja' && JAPANESE_HELP) },
    output: {
      writeOut(text) {
        page += text;
      },
      writeErr: host.err,
      getOutHelpWidth: () => size?.columns ?? PIPED_COLUMNS,
      getErrHelpWidth: () => size?.columns ?? PIPED_COLUMNS,
      // The screen has decided that already.
      getOutHasColors: () => true,
      outputError(error, write) {
        const advice = isStray && !error.includes('(Did you mean') ? strayAdvice(argv, lang) : helpAdvice(name, lang);
        const problem = printable(lang === 'ja' ? translated(error) : error);
        const errorSize = screenAt(host, 'err');
        write(`${errorSize ? screenFor(host, errorSize).lines(problem) : problem}${printable(advice)}\n`);
      },
    },
  };
  try {
    // A command that does not exist has no help.
    parseCall(isUnknown ? argv.filter((word) => !HELP_FLAGS.includes(word)) : argv, commands, manner);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
  }
  if (!page) return EXIT.wrongCall;
  if (size) await printPaged(page, host, size);
  else host.out(page);
  return EXIT.done;
}

function helpAdvice(name: string, lang: Language): string {
  return pageWords[lang].seeHelp(name === UNNAMED ? 'tsuzuki' : `tsuzuki ${name}`);
}

/** Words that are like no command's name may be a topic, a session's name, or a request as one would put it to an agent. */
function strayAdvice(argv: string[], lang: Language): string {
  return pageWords[lang].notCommand(shellWord(operandsOf(argv).join(' ')));
}
