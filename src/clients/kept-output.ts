import { join } from 'node:path';
import { listNames } from '../core/io/files.ts';

const NOTICE = /(?:(?:Full output|Output has been) saved to:?|For full output see:) [^\n]*[\\/]([\w-]+(?:\.\w+)?)/;
/** The notice stands at one end of the output. */
const END_LENGTH = 1000;

/** The file that a cut output names. Only its name is taken from the text, so the text cannot lead out of `folder`. */
export function keptOutputIn(folder: string, output: string): string | undefined {
  const name = NOTICE.exec(`${output.slice(0, END_LENGTH)}\n${output.slice(-END_LENGTH)}`)?.[1];
  return name !== undefined && listNames(folder).includes(name) ? join(folder, name) : undefined;
}
