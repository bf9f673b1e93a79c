import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const TEXT = '- 税は "合計" で切り捨て 𠮷\n- $HOME は使わない\n';
const CRLF = TEXT.replaceAll('\n', '\r\n');
const utf16 = (text) => Buffer.from(text, 'utf16le');

async function stored(...argv) {
  const world = new World();
  world.input = argv.length === 0 ? TEXT : 'This is not read.';
  const given = argv.map((word) => (typeof word === 'string' ? word : world.write('メモ.md', word)));
  const texts = [];
  for (const command of [['write', 'notes'], ['append', 'notes'], ['handoff']])
    texts.push(readFileSync((await world.json('memory', ...command, ...given)).path, 'utf8'));
  return texts;
}

test.each([
  ['--text', ['--text', TEXT]],
  ['a UTF-8 file', ['--file', Buffer.from(TEXT)]],
  ['a UTF-8 file with a BOM and CRLF', ['--file', Buffer.from(`\ufeff${CRLF}`)]],
  ['a UTF-16 file', ['--file', utf16(`\ufeff${CRLF}`)]],
  ['a big-endian UTF-16 file', ['--file', utf16(`\ufeff${CRLF}`).swap16()]],
])('%s stores what stdin does', async (_, argv) => {
  const texts = await stored(...argv);
  expect(texts).toEqual(await stored());
  for (const text of texts) expect(text).toContain(TEXT.trim());
});

test.each([
  ['Shift_JIS', Buffer.from('93fa967b8cea', 'hex')],
  ['UTF-32', Buffer.from('fffe000041000000', 'hex')],
  ['UTF-16 with no byte order mark', utf16('Tax')],
  ['damaged UTF-16', utf16('\ufeffTax').subarray(0, -1)],
])('a file in %s is refused by name, and the document stays', async (name, bytes) => {
  const world = new World();
  const path = await world.remember('Keep this.', 'write', 'notes');
  const file = world.write('note.txt', bytes);
  const { code, err } = await world.run('memory', 'write', 'notes', '--file', 'note.txt');
  expect(code).toBe(2);
  expect(err).toContain(file);
  expect(err).toContain(name);
  expect(readFileSync(path, 'utf8')).toContain('Keep this.');
});

test.each([
  [['--file', 'absent.md'], 'absent.md cannot be read'],
  [['--file', '.', '--lang', 'ja'], 'を読み込めません'],
  [['--file', 'a', '--text', 'b'], 'cannot be used with'],
  [['--text', ''], 'no text'],
])('%j is refused', async (argv, message) => {
  const world = new World();
  world.input = 'This is not read.';
  expect(await world.run('memory', 'write', 'notes', ...argv)).toMatchObject({
    code: 2,
    err: expect.stringContaining(message),
  });
});

test.each(['-Vue is out', '--lang=ja is the default', '--all', '--'])('--text takes %j as text', async (text) => {
  const { path } = await new World().json('memory', 'write', 'notes', '--text', text);
  expect(readFileSync(path, 'utf8')).toBe(`${text}\n`);
});
