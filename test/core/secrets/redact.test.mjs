import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MARK, redact } from '../../../src/core/secrets/redact.ts';

const FILLERS = { '': 'Fake0Test1', x: 'fa4e0', U: 'FAKE2' };
const filled = (example) =>
  example
    .replaceAll('⏎', '\n')
    .replaceAll('⇥', '\t')
    .replace(/\{(BEGIN|END)\}/g, '-----$1 RSA PRIVATE KEY-----')
    .replace(/\{(\d+)([xU]?)\}/g, (_, length, kind) => FILLERS[kind].repeat(length).slice(0, length));
const bare = (example) => filled(example).replace(/[‹›]/g, '');
const hidden = (example) => filled(example.replace(/‹[^›]*›/g, MARK));

const EXAMPLES = readFileSync(new URL('../../../fixtures/secrets.txt', import.meta.url), 'utf8')
  .split(/\r?\n/)
  .filter((line) => line !== '' && !line.startsWith('# '));

const FORMS = {
  'as it is': (text) => text,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'between other lines': (text) => `Look:\n${text}\nThat is all.`,
  'inside JSON': (text) => JSON.stringify({ output: `Look\n${text}\n` }),
};

test.each(EXAMPLES)('%s', (example) => {
  for (const [name, form] of Object.entries(FORMS))
    expect(redact(form(bare(example))), name).toBe(form(hidden(example)));
  expect(redact(hidden(example)), 'a second time').toBe(hidden(example));
});
