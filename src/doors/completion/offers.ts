// What may come next on a command line, going by the commands' declarations.
import type * as z from 'zod/mini';
import type { Host } from '../../core/host.ts';
import type { Language } from '../../core/words/language.ts';
import { memoryWords } from '../../features/memory/words/commands.ts';
import type { Command } from '../../session/command/command.ts';
import { type Spelling, spellingOf } from '../../session/command/fields.ts';
import { helpWords } from '../../session/command/words.ts';
import { languageOfCall } from '../cli/language.ts';
import { optionsIn, SHARED, type Token, tokensOf } from '../cli/options.ts';
import { withOptionsSpelt } from '../cli/spelling.ts';
import { COMMANDS, namesAfter, pathIn, UNNAMED } from '../commands.ts';
import { documentOffers, type Offer, sessionOffers, settingsIn } from './stored.ts';

export type { Offer };

/** The shell lists files and folders itself. */
type Offers = Offer[] | 'files' | 'folders';

/** `before` are the words between `tsuzuki` and the one that begins with `start`. */
export async function offersFor(host: Host, before: string[], start: string, isDescribed: boolean): Promise<Offers> {
  const lang = await languageOfCall(before, host);
  const argv = withOptionsSpelt(before);
  const path = pathIn(operandsIn(tokensOf(argv, optionsIn(SHARED))));
  const command = await commandCalled(path.join(' ') || UNNAMED);
  const shape: z.core.$ZodShape = command?.input.shape ?? {};
  const options = optionsIn({ ...SHARED, ...shape });
  const tokens = tokensOf(argv, options);
  const operands = operandsIn(tokens).slice(path.length);
  const starting = (offers: Offer[]): Offer[] => offers.filter(({ word }) => word.startsWith(start));

  const valuesOf = async ({ choices, value }: Spelling = {}): Promise<Offers> => {
    if (choices) return starting(choices.map((word) => ({ word })));
    if (value === 'dir') return 'folders';
    if (value === 'file' || value === 'path') return 'files';
    if (value === 'document') return starting(await documentOffers(host, settingsIn(tokens, lang, host)));
    if (value !== 'id') return [];
    const sessions = await sessionOffers(host, settingsIn(tokens, lang, host), start, isDescribed);
    // A session may also be named by its transcript or its export.
    return sessions.length > 0 || start === '' ? sessions : 'files';
  };

  const last = tokens.at(-1);
  const awaiting = last?.kind === 'option' && last.value === undefined ? options.get(last.name) : undefined;
  if (awaiting?.value) return valuesOf(awaiting);
  if (start.startsWith('-') && !argv.includes('--')) return starting(optionOffers(command, path, tokens, lang));
  if (namesAfter(path).length === 0) return argv.includes('--help') ? [] : valuesOf(argumentAt(shape, operands.length));
  if (operands.length > 0) return [];
  const names = await nameOffers(path, start, lang);
  // `tsuzuki 7c6c3177` briefs that session.
  return names.length > 0 || path.length > 0 ? names : valuesOf({ value: 'id' });
}

function operandsIn(tokens: Token[]): string[] {
  return tokens.flatMap((token) => (token.kind === 'positional' ? token.value : []));
}

/** A group such as `memory` is no command. */
async function commandCalled(name: string): Promise<Command | undefined> {
  return (await COMMANDS[name]?.())?.default;
}

function argumentAt(shape: z.core.$ZodShape, index: number): Spelling | undefined {
  return Object.values(shape)
    .map(spellingOf)
    .filter((spelling) => spelling?.isPositional)[index];
}

async function nameOffers(path: string[], start: string, lang: Language): Promise<Offer[]> {
  const offers: Offer[] = [];
  for (const word of namesAfter(path).filter((name) => name.startsWith(start))) {
    const { words } = (await commandCalled([...path, word].join(' '))) ?? { words: memoryWords };
    if (words) offers.push({ word, about: words[lang].summary });
  }
  return path.length === 0 && 'help'.startsWith(start)
    ? [...offers, { word: 'help', about: helpWords[lang].help }]
    : offers;
}

/** Those that the command takes and that have not been given yet. */
function optionOffers(command: Command | undefined, path: string[], tokens: Token[], lang: Language): Offer[] {
  const say = helpWords[lang];
  const meanings: Record<string, string> = { ...say.fields, ...command?.words?.[lang].fields };
  const isGiven = (name: string): boolean => tokens.some((token) => token.kind === 'option' && token.name === name);
  const own = [...optionsIn({ ...command?.input.shape, ...(path.length === 0 && { list: SHARED.list }) })]
    .filter(([name, { isRepeated }]) => isRepeated || !isGiven(name))
    .map(([name, { field }]) => ({ word: `--${name}`, about: meanings[field] }));
  const version = path.length === 0 ? [{ word: '--version', about: say.version }] : [];
  return [...own, ...version, { word: '--help', about: say.help }];
}
