import type { Style } from './palette.ts';

/** A run of text in one style. */
export interface Span {
  text: string;
  style?: Style | undefined;
  /** `always` is for a command to copy: if no line can hold it, it runs over and the terminal folds it. */
  whole?: 'always' | 'ifItFits' | undefined;
}

export interface Row {
  /** An id, a title that wraps, and further columns. Those that have no room go below the title, the last first. */
  cells: [id: Span, title: Span, ...rest: Span[]];
  /** Markdown, a bullet each. */
  below?: string[];
}

/** Lays text out for one terminal. */
export interface Screen {
  columns: number;
  widthOf(text: string): number;
  paint(spans: Span[]): string;
  /** Our own Markdown. A fence is somebody's text, unless it is said to hold a command. */
  markdown(source: string, options?: { fencesAreCommands: boolean }): string;
  /** Text with no markup. */
  lines(text: string): string;
  /** The text of each row, in columns that all the rows share. */
  table(rows: Row[]): string[];
}

export interface Manner {
  columns: number;
  hasColour: boolean;
  /** How a bullet begins that quotes an agent's prose. */
  agentLabels: string[];
  /** The bold word that stands before the user's own words. */
  userLabel: string | undefined;
}
