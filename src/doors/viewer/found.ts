import { EXIT, TsuzukiError } from '../../core/errors.ts';

/** To a page, finding nothing is no failure. */
export function ifFound<Data>(data: Promise<Data>): Promise<Data | undefined> {
  return data.catch((error: unknown) => {
    if (error instanceof TsuzukiError && error.exitCode === EXIT.notFound) return undefined;
    throw error;
  });
}
