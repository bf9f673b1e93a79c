import { CommanderError } from 'commander';
import { EXIT } from '../../core/errors.ts';
import type { Host } from '../../core/host.ts';
import { memoryWords } from '../../features/memory/words/commands.ts';
import { COMMANDS, loadCommands } from '../commands.ts';
import { JAPANESE_HELP, translated } from './japanese.ts';
import { languageOfCall } from './language.ts';
import { type Manner, parseCall, UNNAMED } from './program.ts';

/** Prints the help, or what is wrong with a call of the command `name`. No command runs. */
export async function explain(
  argv: string[],
  host: Host,
  { name, wantsHelp, isUnknown }: { name: string; wantsHelp: boolean; isUnknown: boolean },
): Promise<number> {
  const lang = await languageOfCall(argv, host);
  const output = { writeOut: host.out, writeErr: host.err };
  const manner: Manner = { lang, output, groups: { memory: memoryWords[lang].summary } };
  if (lang === 'ja') {
    manner.help = JAPANESE_HELP;
    manner.output = { ...output, outputError: (error, write) => write(translated(error)) };
  }
  // The unnamed commands share one help, but neither takes the other's options.
  // Without them, the parser takes a stray word for a command, and suggests the nearest.
  const isMeant = (other: string): boolean =>
    !UNNAMED.includes(other) || (other === name && !isUnknown) || (wantsHelp && UNNAMED.includes(name));
  try {
    parseCall(argv, await loadCommands(Object.keys(COMMANDS).filter(isMeant)), manner);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return EXIT.done;
  }
  return EXIT.wrongCall;
}
