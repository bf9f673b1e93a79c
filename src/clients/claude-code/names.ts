// A session's name, which may be recorded anywhere in its transcript.
import { parseChunk } from '../../core/io/json-lines.ts';
import { type Needle, Sieve } from '../../core/io/sieve.ts';
import { readTitle } from './records.ts';

const NEEDLE: Needle = { bytes: Buffer.from('-title"'), probes: [0, 4, 6], codePoints: [], lead: 0xff };

/** The last that the user gave it, or else the last that the client did. */
export async function recordedName(path: string): Promise<string | undefined> {
  let given: string | undefined;
  let generated: string | undefined;
  for await (const chunk of new Sieve(NEEDLE).lines(path)) {
    await parseChunk(chunk, ({ value }) => {
      const { customTitle, aiTitle } = readTitle(value);
      given = customTitle ?? given;
      generated = aiTitle ?? generated;
    });
  }
  return given || generated;
}
