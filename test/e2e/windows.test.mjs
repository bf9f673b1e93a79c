// The package on Windows's own Node, under Wine, for a user whose name and project are Japanese.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { Transcript } from '../support/transcript.mjs';
import { ROOT, scratchDirectory } from './checkout.mjs';
import { WINE, Wine } from './rig/wine.mjs';

const PACKAGE = 'C:\\ツール\\tsuzuki';
const ID = 'abcd1234-1111-4222-8333-444455556666';
const REQUEST = 'カートの合計を直してください。コミットはしないで。';
const hasWine = existsSync(WINE);
let scratch;
let wine;
let users = 0;
let home;
let cwd;
let transcript;

beforeAll(() => {
  if (!hasWine) return;
  scratch = scratchDirectory();
  wine = new Wine(scratch);
  const { files } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const part of ['package.json', ...files.filter((name) => !name.startsWith('!'))])
    cpSync(join(ROOT, part), join(wine.local(PACKAGE), part), { recursive: true });
});

afterAll(() => {
  wine?.stop();
  if (scratch) rmSync(scratch, { recursive: true, force: true });
});

beforeEach(({ skip }) => {
  skip(!hasWine, "needs Debian's wine64, which runs only on x86-64 Linux");
  home = `C:\\users\\山田 太郎${++users}`;
  cwd = `${home}\\開発\\通販サイト`;
  transcript = `${home}\\.claude\\projects\\${cwd.replace(/[^A-Za-z0-9]/g, '-')}\\${ID}.jsonl`;
  wine.write(`${cwd}\\src\\税.js`, 'const rate = 8;\r\n');
  const edit = { file_path: `${cwd}\\src\\税.js`, old_string: 'rate = 8', new_string: 'rate = 10' };
  new Transcript(wine.local(transcript), { id: ID, cwd, time: Date.now() - 3_600_000 })
    .user(REQUEST)
    .remark('消費税の丸めが原因です。')
    .call('Edit', edit)
    .save();
});

/** The output of a call that must succeed with no warning. */
function run(command, args, options) {
  // The temporary folder does not exist, since nothing here should need one.
  const env = { USERPROFILE: home, TEMP: 'C:\\absent', ...options?.env };
  const { code, out, err } = wine.spawn(command, args, { cwd, ...options, env });
  expect({ code, err }, out).toEqual({ code: 0, err: '' });
  return out;
}

const tsuzuki = (args, options) => run('node', [`${PACKAGE}\\scripts\\tsuzuki.cjs`, ...args], options);

test('the briefing finds the session, and checks its cut-off edit against the disk', () => {
  const briefing = tsuzuki(['--lang', 'en']);
  expect(briefing).toContain('interrupted, during a tool call');
  expect(briefing).toContain(REQUEST);
  expect(briefing).toMatch(/`src[\\/]税\.js`.*not applied/);
  expect(tsuzuki(['--lang', 'ja', '--project', cwd.toLowerCase().replaceAll('\\', '/')], { cwd: 'C:\\' })).toContain(
    '中断',
  );
});

test('list, search and show', () => {
  expect(tsuzuki(['--list'])).toContain('abcd1234');
  const [ref] = /abcd1234:\w+/.exec(tsuzuki(['search', '消費税']));
  expect(tsuzuki(['show', ref])).toContain('消費税の丸めが原因です。');
});

test('memory takes text on stdin, as an argument and from a UTF-16 file', () => {
  wine.write(`${cwd}\\メモ.txt`, Buffer.from('\ufeff送料は別\r\n', 'utf16le'));
  tsuzuki(['memory', 'write', '覚え書き'], { input: '税は切り捨て\r\n' });
  tsuzuki(['memory', 'append', '覚え書き', '--text', '表示は "円" のみ']);
  tsuzuki(['memory', 'append', '覚え書き', '--file', 'メモ.txt']);
  expect(tsuzuki(['memory', 'read', '覚え書き'])).toMatch(/税は切り捨て\s+表示は "円" のみ\s+送料は別/);
  tsuzuki(['memory', 'write', '覚え書き', '--text', '白紙']);
  tsuzuki(['memory', 'restore', '覚え書き']);
  expect(tsuzuki(['memory', 'read', '覚え書き'], { cwd: cwd.toUpperCase() })).toContain('送料は別');
});

test('install leaves hooks and a command that run, and uninstall gives the settings back', () => {
  const path = `${home}\\.claude\\settings.json`;
  const settings = '{\r\n  "language": "日本語"\r\n}\r\n';
  const withTemp = { env: { TEMP: 'C:\\windows\\temp' } };
  wine.write(path, settings);
  tsuzuki(['install'], withTemp);
  tsuzuki(['install'], withTemp);
  const { hooks } = JSON.parse(wine.read(path));
  const hook = (event, fields) =>
    run(hooks[event][0].hooks[0].command, [], {
      shell: true,
      input: JSON.stringify({ hook_event_name: event, session_id: 'new', cwd, ...fields }),
    });
  tsuzuki(['memory', 'handoff', '--text', '次は送料の計算']);
  hook('SessionEnd', { session_id: ID, transcript_path: transcript });
  const context = hook('SessionStart', { source: 'startup' });
  expect(context).toContain('次は送料の計算');
  expect(context).toContain('abcd1234');
  expect(hook('SessionStart', { source: 'compact', session_id: ID, transcript_path: transcript })).toContain(REQUEST);
  expect(tsuzuki(['memory', 'read', 'journal'])).toContain('カートの合計');
  expect(tsuzuki(['doctor'])).toContain('SessionStart');
  const env = { PATH: `${home}\\.local\\bin;C:\\Program Files\\nodejs` };
  expect(run('tsuzuki --query "消費税 丸め"', [], { shell: true, env })).toContain(REQUEST);
  expect(wine.spawn('tsuzuki serch', [], { cwd, shell: true, env: { USERPROFILE: home, ...env } }).code).toBe(2);
  run('tsuzuki uninstall', [], { shell: true, env });
  expect(readdirSync(wine.local(`${home}\\.local\\bin`))).toEqual([]);
  expect(wine.read(path)).toBe(settings);
});

test('an archived session outlives its transcript', () => {
  tsuzuki(['archive']);
  rmSync(wine.local(transcript));
  expect(tsuzuki([], { env: { TEMP: 'C:\\windows\\temp' } })).toContain(REQUEST);
});

test("OpenCode's database is read with no copy, and stays as it was", () => {
  const data = wine.local(`${home}\\.local\\share\\opencode`);
  mkdirSync(data, { recursive: true });
  cpSync(join(ROOT, 'fixtures', 'opencode-2'), data, { recursive: true });
  const files = () => readdirSync(data).map((name) => [name, readFileSync(join(data, name), 'base64')]);
  const before = files();
  expect(tsuzuki(['--list', '--all', '--client', 'opencode'])).toContain('shop-api');
  expect(files()).toEqual(before);
});
