import type { Host } from '../host.ts';

export const LANGUAGES = ['en', 'ja'] as const;
export type Language = (typeof LANGUAGES)[number];

/** The same messages in each language. Pick one with `words[view.lang]`. */
export type Bilingual<Words> = Record<Language, Words>;

/** The English gives the type, so a message that the Japanese lacks does not compile. */
export function bilingual<Words>(en: Words, ja: NoInfer<Words>): Bilingual<Words> {
  return { en, ja };
}

/** The chosen language, or else the locale's. */
export function languageOf(chosen: Language | 'auto' | undefined, env: Host['env']): Language {
  if (chosen && chosen !== 'auto') return chosen;
  // Windows sets none of these. Asking Intl is slow, so it is left for last.
  return /^ja/i.test(env.LC_ALL || env.LC_MESSAGES || env.LANG || systemLocale()) ? 'ja' : 'en';
}

function systemLocale(): string {
  return process.platform === 'linux' ? 'en' : new Intl.DateTimeFormat().resolvedOptions().locale;
}
