import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULTS, LEAST_BUDGET } from '../model/config.ts';
import { CLIENT_NAMES } from '../model/session.ts';

export function wholeNumber(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    const digits = text
      .normalize('NFKC')
      .trim()
      .replace(/[,_](?=\d{3})/g, '');
    if (!/^\d{1,12}$/.test(digits) || Number(digits) < least) {
      throw new InvalidArgumentError(`Give a whole number of ${least} or more.`);
    }
    if (Number(digits) > most) throw new InvalidArgumentError(`Give a number up to ${most}.`);
    return Number(digits);
  };
}

/** `3`, or `3-5` with any of the usual marks between. */
export function numberRange(text: string): [number, number] {
  const [first = 0, last = first, ...extra] = text
    .normalize('NFKC')
    .split(/\.\.|[-–~〜ー]/)
    .map(wholeNumber(1));
  if (last < first || extra.length > 0) throw new InvalidArgumentError('Give a number, or a rising range such as 3-5.');
  return [first, last];
}

/** A choice in any letter case. */
export function choiceOption(flags: string, description: string, choices: string[]): Option {
  return new Option(flags, description).choices(choices).argParser((text) => {
    const choice = text.normalize('NFKC').toLowerCase();
    if (!choices.includes(choice)) throw new InvalidArgumentError(`Allowed choices are ${choices.join(', ')}.`);
    return choice;
  });
}

/** These hold for every command, before or after its name. */
export function addSharedOptions(program: Command): void {
  program
    .option('--session <id>', "an id, a unique beginning or end of one, or a transcript's path")
    .option('--project <dir>', "the project's directory (default: the current one)")
    .option('--all', 'look in every project')
    .option('--limit <n>', 'how many sessions or hits to list (default: 10)', wholeNumber(1))
    .option('--exclude <id>', 'leave out a session; may be repeated', (id: string, ids: string[] = []) => [...ids, id])
    .addOption(choiceOption('--client <name>', "read only this client's sessions", [...CLIENT_NAMES]))
    .option('--projects-dir <dir>', "stands in for Claude Code's projects folder")
    .option('--budget <bytes>', `the most that is printed (default: ${DEFAULTS.budget})`, wholeNumber(LEAST_BUDGET))
    .addOption(
      choiceOption('--lang <language>', "the language of headings and messages (default: the locale's)", ['en', 'ja']),
    )
    .option('--json', 'print JSON, which is not cut to the budget')
    .option('--no-redact', 'leave secrets in');
}

export function pageOption(): Option {
  return new Option('--page <n>', 'which page, if it is over the budget').argParser(wholeNumber(1)).default(1);
}

export function viewOption(): Option {
  return choiceOption('--view <view>', 'how much to show', ['meta', 'outline', 'section', 'full']);
}
