// The parser's errors in Japanese. Commander has no translations, so its English is read back.
import type { HelpConfiguration } from 'commander';
import { wrapText } from '../../core/screen/wrap.ts';
import { jaParser as say } from './parser-words.ts';

const ERRORS: [RegExp, (...parts: string[]) => string][] = [
  [/^error: unknown option '(.*)'$/s, say.unknownOption],
  [/^error: option '(.*)' has no meaning for '(.*)'$/, say.unusedOption],
  [/^error: unknown command '(.*)'$/s, say.unknownCommand],
  [/^error: missing required argument '(.*)'$/, say.missingArgument],
  [/^error: option '(\S+) .*' argument missing$/, say.missingValue],
  [/^error: option '(\S+) [^']*' argument '(.*)' is invalid\. (.*)$/s, say.invalidValue],
  [
    /^error: command-argument value '(.*)' is invalid for argument '(\w+)'\. (.*)$/s,
    (value, name, why) => say.invalidValue(`<${name}>`, value, why),
  ],
  [/^error: option '([\w-]+).*' cannot be used with option '([\w-]+).*'$/, say.conflict],
  [
    /^error: too many arguments(?: for '(.*)')?\. Expected (\d+) arguments? but got (\d+)\.$/,
    (command, most, given) => say.tooMany(command, Number(most), Number(given)),
  ],
];

export const JAPANESE_HELP: HelpConfiguration = {
  boxWrap: wrapText,
};

/** An error of a kind that is not known here stays in English. */
export function translated(error: string): string {
  const [, message = '', similar] = /^(.*?)(?:\n\(Did you mean (?:one of )?([^\n]*)\?\))?\n$/s.exec(error) ?? [];
  for (const [pattern, reword] of ERRORS) {
    const [isMatch, ...parts] = pattern.exec(message) ?? [];
    if (isMatch) return `${reword(...parts)}${similar ? say.didYouMean(similar.split(', ')) : ''}\n`;
  }
  return error;
}
