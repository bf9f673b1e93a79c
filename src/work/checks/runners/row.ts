import type { Check } from '../../../core/model/briefing.ts';

/**
 * One tool. Every pattern but `command` is tried on one line of output at a time, after colour, timestamps, prefixes
 * such as `app-1  | ` and the space at both ends are removed. Anchor each with `^` where you can, and keep it linear.
 *
 * `failed`, `passed`, `empty` and `complaints` name the tool behind any wrapper, so they must be lines that other
 * programs do not print. Plainer lines go in `ifNamed`. Each row's sample output is in fixtures/runners/.
 */
export interface Runner {
  /** A pass resolves the failures of rows with the same `tool` and `kind`, and no others. */
  tool: string;
  /** Another program that prints the same lines. A check goes by this name where its command starts that one. */
  twin?: string;
  kind: Check['kind'];
  /** A command that starts it, from the program's base name on: `gradlew test`, for `./gradlew test`. Spell the name out. */
  command?: RegExp;
  /**
   * Closing tallies, the most telling first. One that failed outranks any that passed, as a run of several packages
   * prints both.
   */
  failed?: RegExp[];
  /** Not tried on a line that `failed` or `empty` matched. */
  passed?: RegExp[];
  /** Tallies which say that nothing ran. Alone, they make a run `unclear`. */
  empty?: RegExp[];
  /** Lines on one failed test or one error. They decide only if no tally of this tool follows them. */
  complaints?: RegExp[];
  /** Tallies that count only when `command` or a line above matched, such as `OK` or `BUILD SUCCESSFUL` for a test task. */
  ifNamed?: { failed?: RegExp[]; passed?: RegExp[] };
  /**
   * It is a step of other tools, as a compiler is of a test runner. Unless `command` matched, its lines are no check of
   * their own beside another: its failure fails that check, and its success says nothing.
   */
  step?: boolean;
  /** It prints a pass for each package, or before it is done, so one proves nothing while it runs. */
  inParts?: boolean;
  /** Rows with the same one print the same lines, so the order of the commands has to tell whose they are. */
  toolchain?: string;
  /** It starts tools of any kind, as `npm run` does. It is never a check itself, and only tells how one ended. */
  launcher?: boolean;
}
