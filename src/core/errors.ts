export const EXIT = { done: 0, notFound: 1, errorsFound: 1, wrongCall: 2 } as const;

export interface Problem {
  message: string;
  /** What to try next. */
  hint?: string | undefined;
}

/** A failure that the user can act on. Doors print it without a stack trace. */
export class TsuzukiError extends Error {
  readonly exitCode: number;
  readonly hint: string | undefined;

  constructor(exitCode: number, { message, hint }: Problem) {
    super(message);
    this.exitCode = exitCode;
    this.hint = hint;
  }
}

export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'syscall' in error;
}
