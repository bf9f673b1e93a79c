import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { EXIT, isSystemError, TsuzukiError } from '../../core/errors.ts';
import type { Context } from '../../session/context.ts';
import { textFileWords } from './words/text-file.ts';

const MOST_MEGABYTES = 32;

/** The text of a file in UTF-8, or in the UTF-16 that Windows PowerShell's `>` writes. Any other is refused by name. */
export async function readTextFile({ host, view }: Context, typed: string): Promise<string> {
  const say = textFileWords[view.lang];
  // Windows PowerShell does not expand `~` for a program.
  const path = resolve(
    host.cwd,
    typed.replace(/^~(?=[\\/])/, () => host.home),
  );
  const most = MOST_MEGABYTES * 1024 * 1024;
  const bytes = await buffer(createReadStream(path, { end: most })).catch((error: unknown) => {
    throw isSystemError(error) ? new TsuzukiError(EXIT.wrongCall, say.unreadable(path, error.code ?? '')) : error;
  });
  if (bytes.length > most) throw new TsuzukiError(EXIT.wrongCall, say.tooLarge(path, MOST_MEGABYTES));

  const refusal = (encoding: keyof typeof say.encodings): TsuzukiError =>
    new TsuzukiError(EXIT.wrongCall, say.wrongEncoding(path, say.encodings[encoding]));
  const mark = bytes.toString('hex', 0, 4);
  if (mark === 'fffe0000' || mark === '0000feff') throw refusal('utf32');
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[mark.slice(0, 4)] ?? 'utf-8';
  if (encoding === 'utf-8' && bytes.includes(0)) throw refusal('unmarked');
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw refusal(encoding === 'utf-8' ? 'legacy' : 'damaged');
  }
}
