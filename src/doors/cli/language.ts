import { loadConfig } from '../../core/config/load.ts';
import { isSystemError } from '../../core/errors.ts';
import type { Host } from '../../core/host.ts';
import { type Language, languageOf } from '../../core/words/language.ts';
import { projectAt } from '../../session/project.ts';

/** For a call that the parser gave up on, perhaps before it came to `--lang`. */
export async function languageOfCall(argv: string[], host: Host): Promise<Language> {
  const typed = asLanguage(lastValue(argv, '--lang'));
  return languageOf(typed ?? (await configured(host, lastValue(argv, '--project'))), host.env);
}

function lastValue(argv: string[], flag: string): string | undefined {
  const options = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  const at = options.findLastIndex((word) => word === flag || word.startsWith(`${flag}=`));
  return options[at] === flag ? options[at + 1] : options[at]?.slice(flag.length + 1);
}

function asLanguage(text: string | undefined): Language | undefined {
  const name = text?.normalize('NFKC').toLowerCase();
  return name === 'en' || name === 'ja' ? name : undefined;
}

async function configured(host: Host, named: string | undefined): Promise<Language | undefined> {
  try {
    const { repository, directory } = projectAt(host, named);
    return asLanguage((await loadConfig(host, repository?.checkout ?? directory)).config.lang);
  } catch (error) {
    // Help must come even in a directory that has been deleted.
    if (isSystemError(error)) return undefined;
    throw error;
  }
}
