import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const MARK = '[redacted]';

/** Each filler of an example differs, since a value that is hidden once is hidden everywhere. */
function filled(example) {
  let count = 0;
  return example
    .replaceAll('⏎', '\n')
    .replaceAll('⇥', '\t')
    .replace(/\{(BEGIN|END)\}/g, '-----$1 RSA PRIVATE KEY-----')
    .replace(/\{(\d+)([xU]?)\}/g, (_, length, kind) => {
      const digit = 2 + (count++ % 8);
      const filler = { '': `Fake${digit}Test${digit}`, x: `fa${digit}e0`, U: `FAKE${digit}` }[kind];
      return filler.repeat(length).slice(0, length);
    });
}
const bare = (example) => filled(example).replace(/[‹›]/g, '');
const hidden = (example) => filled(example).replace(/‹[^›]*›/g, MARK);

const EXAMPLES = readFileSync(new URL('../../../fixtures/secrets.txt', import.meta.url), 'utf8')
  .split(/\r?\n/)
  .filter((line) => line !== '' && !line.startsWith('# '));

const FORMS = {
  'as it is': (text) => text,
  'between other lines': (text) => `Look:\n${text}\nThat is all.`,
  'inside JSON, with CRLF': (text) => JSON.stringify({ output: `Look\n${text}\n`.replaceAll('\n', '\r\n') }),
};

test.each(Object.entries(FORMS))(
  'each example is redacted %s',
  async (_, form) => {
    const world = new World();
    const path = await world.remember('A note.', 'write', 'notes');
    const shown = async (text) => {
      world.write(path, text);
      return (await world.json('memory', 'read', 'notes')).text;
    };
    for (const example of EXAMPLES) {
      const expected = form(hidden(example));
      expect.soft(await shown(form(bare(example))), example).toBe(expected);
      if (form === FORMS['as it is']) expect.soft(await shown(expected), `${example}, a second time`).toBe(expected);
    }
  },
  60_000,
);
