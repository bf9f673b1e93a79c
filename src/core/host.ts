export interface TerminalSize {
  columns: number;
  /** Absent or 0 where the terminal does not say. */
  rows?: number;
}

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
  /** The terminal at this stream, if it is one. `personAt` tells whether a person reads it. */
  terminal(stream: 'in' | 'out' | 'err'): TerminalSize | undefined;
  /** All of standard input. */
  input(): Promise<string>;
  out(text: string): void;
  err(text: string): void;
  /** Set only where a person is waiting: at a terminal, or in the viewer. */
  progress?: ((done: number, total: number) => void) | undefined;
}
