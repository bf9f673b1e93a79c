/** Everything that tsuzuki takes from the process around it. */
export interface Host {
  env: Readonly<Record<string, string | undefined>>;
  home: string;
  cwd: string;
  /** When the command, or a server's request, began. */
  now: number;
  clock(): number;
  /** The folder that holds `skills/`, `scripts/` and `dist/`. */
  packageRoot: string;
  /** Whether a person is at this stream, and how wide their terminal is. */
  terminal(stream: 'in' | 'out' | 'err'): { columns: number } | undefined;
  /** All of standard input. */
  input(): Promise<string>;
  out(text: string): void;
  err(text: string): void;
  /** Set only where a person is waiting: at a terminal, or in the viewer. */
  progress?: ((done: number, total: number) => void) | undefined;
}
