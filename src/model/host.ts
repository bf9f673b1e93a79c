/** Everything that tsuzuki takes from the process around it. */
export interface Host {
  env: Readonly<Record<string, string | undefined>>;
  home: string;
  cwd: string;
  now: number;
  /** Milliseconds since the start. */
  elapsed(): number;
  /** The folder that holds `skills/`, `references/`, `scripts/` and `dist/`. */
  packageRoot: string;
  /** Which of the two outputs a person is watching, and how wide it is. */
  terminal(stream: 'out' | 'err'): { columns: number } | undefined;
  /** All of standard input. */
  input(): Promise<string>;
  out(text: string): void;
  err(text: string): void;
}
