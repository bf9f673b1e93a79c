import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { SEEDED } from '../../support/arbitrary.mjs';
import { World } from '../../support/world.mjs';

/** Each row spells one character in ways that must not matter. */
const SPELLINGS = [
  ['a', 'A', 'ａ', 'Ａ'],
  ['u', 'U', 'ｕ'],
  ['i', 'I', 'İ'],
  ['k', 'K', '\u212a', 'Ｋ'],
  ['7', '７'],
  ['é', 'É', 'e\u0301', 'ｅ\u0301'],
  ['д', 'Д'],
  ['σ', 'Σ', 'ς'],
  ['カ', 'ｶ'],
  ['ガ', 'ｶﾞ', 'カ\u3099'],
  ['ー', 'ｰ'],
  ['認'],
  ['金', '\uf90a'],
  ['你', '\u{2f804}'],
  ['한', '한'.normalize('NFD')],
  ['𐐨', '𐐀'],
  ['🙂'],
  ['\\', '＼'],
  ['/', '／'],
  ['.', '．'],
  ['(', '（'],
  [';', '\u037e'],
];
const READ_BYTES = 128 * 1024;

const rows = (maxLength) => fc.array(fc.constantFrom(...SPELLINGS), { minLength: 1, maxLength });
const spelled = (word) => fc.tuple(...word.map((row) => fc.constantFrom(...row))).map((parts) => parts.join(''));
const fold = (text) => text.normalize('NFKC').toLowerCase().normalize('NFC').replaceAll('ς', 'σ');

const scene = rows(4).chain((word) => {
  const part = fc.oneof(spelled(word), rows(3).chain(spelled), fc.constantFrom(' ', '\n', '"'));
  const message = fc.record({
    text: fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('')),
    kind: fc.constantFrom('user', 'reply', 'output'),
    escapes: fc.array(fc.boolean(), { minLength: 1, maxLength: 4 }),
  });
  return fc.record({
    term: spelled(word),
    messages: fc.array(message, { minLength: 1, maxLength: 5 }),
    edge: fc.integer({ min: -90, max: 20 }),
  });
});

function escaped(text, escapes) {
  const unit = (half) => `\\u${half.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const spell = (letter, index) =>
    escapes[index % escapes.length] ? letter.split('').map(unit).join('') : JSON.stringify(letter).slice(1, -1);
  return [...text].map(spell).join('');
}

/** Writes the messages so that the first one's text begins about where the first read ends. */
function write(session, { messages, edge }) {
  session.raw({ type: 'progress', text: 'PADDING' });
  for (const { kind } of messages) kind === 'output' ? session.bash('ls', '+TEXT+') : session[kind]('+TEXT+');
  let content = session.user('-').toString();
  content = content.replace('PADDING', ' '.repeat(READ_BYTES + edge - content.indexOf('TEXT') + 'PADDING'.length));
  for (const { text, escapes } of messages) content = content.replace('TEXT', () => escaped(text, escapes));
  session.save(content);
}

/** The offsets of the lines that parsing and folding finds. */
function slowSearch(path, term) {
  let at = 0;
  return readFileSync(path, 'utf8')
    .split(/(?<=\n)/)
    .flatMap((line) => {
      const content = JSON.parse(line).message?.content ?? '';
      const [block] = Array.isArray(content) ? content : [{ text: content }];
      const text = block.text ?? block.content ?? `command: ${block.input.command}`;
      at += Buffer.byteLength(line);
      return fold(text).includes(fold(term)) ? [at - Buffer.byteLength(line)] : [];
    });
}

async function agreesWithSlowSearch(numRuns) {
  const world = new World();
  let found = 0;
  const property = fc.asyncProperty(scene, async (played) => {
    const session = world.session({ id: 'aaaaaaaa-1' });
    write(session, played);
    const { out } = await world.run('search', '--tools', '--json', '--limit', '99', '--', played.term);
    const offsets = (out ? JSON.parse(out).hits : []).map(({ ref }) => Number.parseInt(ref.split(':')[1], 36));
    expect(offsets.sort((a, b) => a - b)).toEqual(slowSearch(session.path, played.term));
    found += offsets.length;
  });
  await fc.assert(property, { ...SEEDED, numRuns });
  expect(found).toBeGreaterThan(numRuns / 2);
}

test('the fast path finds exactly what parsing and folding every line finds', () => agreesWithSlowSearch(400));

test('so does the path for a process that may not use WebAssembly', async () => {
  const instance = vi.spyOn(WebAssembly, 'Instance').mockImplementation(
    class {
      constructor() {
        throw new RangeError('out of memory');
      }
    },
  );
  await agreesWithSlowSearch(15).finally(() => instance.mockRestore());
});
