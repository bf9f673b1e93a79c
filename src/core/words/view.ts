import type { Mark } from '../model/mark.ts';
import type { Message } from '../model/search.ts';
import { en, type Messages } from './en.ts';
import { ja } from './ja.ts';
import type { Bilingual, Language } from './language.ts';

/** What every renderer needs beside its facts. */
export interface View {
  lang: Language;
  /** The general messages, in that language. */
  say: Messages;
  /** The call is on an imported session, so `say` calls its user the sender. */
  isImported?: boolean;
  now: number;
  budget: number;
  /** Nobody fixed the budget, so a briefing may take more. */
  mayGrow?: boolean;
  /** A command line to suggest, with the options that it needs to find the same files. */
  command(args: string): string;
  /** The options that decide where pages break, for the command that prints the next one. */
  layout: string;
  /** `--project` as it was given, for a command that must look at the same checkout. */
  projectOption: string;
}

export const MESSAGES: Bilingual<Messages> = { en, ja };

export function age(time: number, { say, now }: View): string {
  const minutes = Math.max(0, Math.floor((now - time) / 60_000));
  if (minutes < 120) return say.ago(minutes, 'minute');
  return minutes < 48 * 60 ? say.ago(Math.floor(minutes / 60), 'hour') : say.ago(Math.floor(minutes / 1440), 'day');
}

export function markLabel({ mark }: { mark?: Mark | undefined }, { say }: Pick<View, 'say'>): string {
  return mark ? say.marks[mark] : '';
}

/** Who said a message, and its mark. */
export function speakerLabel(message: Pick<Message, 'speaker' | 'mark'>, view: Pick<View, 'say'>): string {
  return `${view.say.speakers[message.speaker]} ${markLabel(message, view)}`.trimEnd();
}
