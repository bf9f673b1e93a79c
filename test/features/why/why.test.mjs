import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, exported, step, user } from '../../clients/opencode/support.mjs';
import { runScript } from '../../support/history.mjs';
import { overStdio } from '../../support/server.mjs';
import { HOUR, NOW, World } from '../../support/world.mjs';

const OLD = 'function tax(total) {\n  return Math.round(total * RATE);\n}\n';
const NEW = OLD.replace('round', 'floor');
const REQUEST = 'Round the tax down, as the invoices have always done.';

/** A session has changed line 2 of tax.js. */
function shop({ git = true } = {}) {
  const world = git ? new World().repository({ 'tax.js': OLD }) : new World();
  const session = world.session().user('Hello.').reply('Hello.').user(REQUEST).read('tax.js', OLD);
  session.remark('The invoices use floor.').edit('tax.js', 'round', 'floor').reply('It rounds down.').save();
  world.write('tax.js', NEW);
  return { world, session };
}

function commit(world, time, ...args) {
  world.gitTime = time;
  world.git('add', '-A');
  world.git('commit', '-q', ...args);
}

async function authorOf(world, target) {
  const { code, out } = await world.run('why', target, '--json');
  return code === 0 ? JSON.parse(out).hits[0].sessionId : code;
}

describe('a line', () => {
  test.each([true, false])('names its turn, with what was asked and said (git: %s)', async (git) => {
    const { world, session } = shop({ git });
    const { hits } = await world.json('why', 'tax.js:2');
    const said = { request: REQUEST, remark: 'The invoices use floor.', reply: 'It rounds down.' };
    expect(hits).toMatchObject([{ sessionId: session.id, turn: 2, rewound: false, ...said }]);
    expect(await world.text('show', hits[0].ref)).toContain('floor');
    expect(await world.text('why', 'tax.js:2', '--lang', 'ja')).toMatch(/ターン 2[\s\S]*ユーザー.*Round the tax/);
    expect((await world.json('why', 'tax.js')).unexplained).toEqual([
      {
        path: 'tax.js',
        lines: [
          [1, 1],
          [3, 3],
        ],
      },
    ]);
    expect(await world.run('why', 'tax.js:1')).toMatchObject({
      code: 1,
      out: '',
      err: expect.stringContaining('tax.js:1'),
    });
  });

  test.each(['tax.js：２', 'tax.js#L2', 'tax.js#L2-L3', './tax.js:1-3', 'tax.js:2:10', '.\\tax.js:1〜2', ' tax.js:2 '])(
    'can be typed as %s',
    async (target) => {
      const { world, session } = shop();
      expect(await authorOf(world, target)).toBe(session.id);
    },
  );

  test.each([
    ['tax.js:0', 2, '"0"'],
    ['tax.js:two', 2, '"two"'],
    ['tax.js:3-2', 2, '"3-2"'],
    ['tax.js:40', 2, 'no line 40: tax.js has 3 lines'],
    ['.', 2, 'not a text file'],
    ['C:\\other\\tax.js:2', 2, 'C:\\other\\tax.js is outside'],
    ['gone.js:2', 1, '"gone.js:2"'],
    ['abcdef12', 1, '"abcdef12"'],
  ])('%s is named in its error', async (target, code, text) => {
    expect(await shop().world.run('why', target)).toMatchObject({ code, err: expect.stringContaining(text) });
  });

  test('an edit that failed, was refused or was cut off wrote nothing', async () => {
    const world = new World().repository({ 'tax.js': OLD });
    const begin = () => world.session().user(REQUEST).beginEdit('tax.js', 'round', 'floor');
    begin().result('String not found.', { failed: true }).save();
    begin().result("The user doesn't want to proceed with this tool use.", { failed: true }).save();
    begin().save();
    world.session().user(REQUEST).bash(`cat > tax.js <<'EOF'\n${NEW}EOF`, 'tax.js: Permission denied', true).save();
    world.write('tax.js', NEW);
    expect(await authorOf(world, 'tax.js:2')).toBe(1);
  });

  test("a rewrite that repeats a person's uncommitted line did not write it", async () => {
    const world = new World().repository({ 'tax.js': OLD });
    const whole = `${NEW}export default tax;\n`;
    const session = world
      .session()
      .user('Export it.')
      .bash('grep -n . tax.js', NEW.replace(/^(?=.)/gm, '1:'));
    session.bash(`tee tax.js <<EOF\n${whole}EOF`, '').save();
    world.write('tax.js', whole);
    expect([await authorOf(world, 'tax.js:2'), await authorOf(world, 'tax.js:4')]).toEqual([1, session.id]);
  });

  /** One session wrote the line, and another changed it. */
  function fixed(bug, fix, world = new World()) {
    const text = (line) => `def show(words, base):\n${line}\n`;
    world.session().user('Write it.').write('show.py', text(bug)).save();
    world.session().user('Fix it.').edit('show.py', bug, fix).save();
    world.write('show.py', text(fix));
    return { world, text };
  }
  const rolesIn = async (world, target) => (await world.json('why', target)).hits.map((hit) => [hit.role, hit.request]);

  test.each([
    ["  label = words.join('')", "  label = words.join(' ')"],
    ['  label = "合計: " + base', '  label = "合計:　" + base'],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the line is a template in the user's file
    ["  label = '${base}/cart'", '  label = `${base}/cart`'],
    ['  return notfound', '  return not found'],
  ])('no formatter turns %s into %s, so that is writing', async (bug, fix) => {
    const { world, text } = fixed(bug, fix);
    expect(await rolesIn(world, 'show.py:2')).toEqual([['wrote', 'Fix it.']]);
    const byHand = new World();
    byHand.session().user('Write it.').write('show.py', text(bug)).save();
    byHand.write('show.py', text(fix));
    expect(await authorOf(byHand, 'show.py:2')).toBe(1);
  });

  test.each([
    ['    return total(words)', '  return total(words)'],
    ['  labels = base.label', '  labels = base.label,'],
    ['  total(words);', '  total(words)'],
    ["  echo 'Home is $HOME'", '  echo "Home is $HOME"'],
  ])('an edit of %s into %s is named after the turn that wrote the line', async (bug, fix) => {
    const world = new World().repository();
    const { text } = fixed(bug, fix, world);
    const adjusted = ['adjusted', 'Fix it.'];
    expect(await rolesIn(world, 'show.py:2')).toEqual([['wrote', 'Write it.'], adjusted]);
    expect(await world.text('why', 'show.py:2')).toContain('Changed spacing or punctuation: `show.py:2`');
    world.write('show.py', text(bug));
    commit(world, NOW - 98.5 * HOUR, '-m', 'Write');
    world.write('show.py', text(fix));
    commit(world, NOW - HOUR, '-m', 'Fix');
    expect(await rolesIn(world, 'HEAD')).toEqual([adjusted]);
    world.write('show.py', text(`\t${fix}`));
    commit(world, NOW, '-m', 'Indent by hand');
    expect(await authorOf(world, 'HEAD')).toBe(1);
  });

  test("a script's line has its request if the client recorded the change, also among lines alike", async () => {
    const block = 'a\nb\nc\nlimit = 10\nd\ne\nf\n';
    const [old, fresh] = [`first\n${block}second\n${block}`, `first\n${block}second\n${block.replace('10', '20')}`];
    const world = new World().repository({ 'limits.txt': old });
    runScript(world.session().user('Raise it.'), 'python3 raise.py', 'limits.txt', old, fresh).save();
    runScript(world.session().user('Make it.'), 'make tax.js', 'tax.js', undefined, NEW).save();
    world.write('limits.txt', fresh);
    world.write('tax.js', NEW);
    expect((await world.json('why', 'limits.txt')).hits).toMatchObject([
      { request: 'Raise it.', files: [{ lines: [[13, 13]] }] },
    ]);
    expect(await rolesIn(world, 'tax.js:2')).toEqual([['wrote', 'Make it.']]);
  });

  test("an edit of part of a line is placed by the client's diff, if nothing else shows the file", async () => {
    const world = new World();
    const lines = [' function tax(total) {', `-${OLD.split('\n')[1]}`, `+${NEW.split('\n')[1]}`, ' }'];
    const structuredPatch = [{ oldStart: 1, oldLines: 3, newStart: 1, newLines: 3, lines }];
    const session = world.session().user(REQUEST).beginEdit('tax.js', 'round', 'floor');
    session.result('The file has been updated.', { toolUseResult: { originalFile: null, structuredPatch } }).save();
    world.write('tax.js', NEW);
    expect(await authorOf(world, 'tax.js:2')).toBe(session.id);
  });

  test('a replacement in a thousand places did not write the lines between them', async () => {
    const old = Array.from({ length: 1100 }, (_, n) => `function step${n}() {\n  return compute(${n});\n}\n`).join('');
    const world = new World().repository({ 'steps.js': old });
    world.session().user('Rename it.').edit('steps.js', 'compute', 'work', true).save();
    world.write('steps.js', old.replaceAll('compute', 'work'));
    const lines = Array.from({ length: 1100 }, (_, n) => [3 * n + 2, 3 * n + 2]);
    expect((await world.json('why', 'steps.js')).hits).toMatchObject([{ files: [{ lines }] }]);
    commit(world, NOW - HOUR, '-m', 'Rename');
    expect(await world.json('why', 'HEAD')).toMatchObject({ hits: [{ files: [{ lines }] }], unexplained: [] });
  });

  test('a rewound turn is marked, and the calling session counts', async () => {
    const world = new World().repository({ 'tax.js': OLD });
    const session = world.session().user('Hello.').reply('Hello.');
    const { parent } = session;
    session.user(REQUEST).edit('tax.js', 'round', 'floor').reply('Done.');
    Object.assign(session, { parent }).user('Something else.').reply('Yes.').save();
    world.write('tax.js', NEW);
    world.env.CLAUDE_CODE_SESSION_ID = session.id;
    expect(await world.text('why', 'tax.js:2')).toMatch(/\(rewound\)[\s\S]*Round the tax/);
  });

  test("a subagent's prompt is not given as the user's, and a short request comes with the one before", async () => {
    const world = new World().repository({ 'tax.js': OLD });
    const session = world.session().user(REQUEST).reply('Shall I?').user('Yes.');
    session.agent('Tax', 'Use floor.', (agent) => agent.edit('tax.js', 'round', 'floor').reply('Done.')).save();
    world.write('tax.js', NEW);
    const { hits } = await world.json('why', 'tax.js:2');
    expect(hits).toMatchObject([{ request: 'Yes.', earlierRequest: REQUEST, assignment: 'Use floor.' }]);
  });

  test('a fork that copied the edit is not its author', async () => {
    const { world, session } = shop();
    const fork = world.session();
    const forkedFrom = { sessionId: session.id };
    fork.records = session.records.map((record) => ({ ...record, sessionId: fork.id, forkedFrom }));
    Object.assign(fork, { parent: session.parent }).user('Go on.').reply('Yes.').save();
    session.time += 5 * HOUR;
    session.user('Later.').reply('Yes.').save();
    expect((await world.json('why', 'tax.js')).hits).toMatchObject([{ sessionId: session.id }]);
  });

  test("OpenCode's edits count", async () => {
    const world = new World().repository({ 'tax.js': OLD });
    const time = { created: NOW - HOUR };
    const edit = call('edit', { filePath: join(world.cwd, 'tax.js'), oldString: 'round', newString: 'floor' });
    exported(world, { directory: world.cwd, updated: NOW, messages: [user(REQUEST, { time }), step({ time }, edit)] });
    world.write('tax.js', NEW);
    expect((await world.json('why', 'tax.js:2')).hits).toMatchObject([{ client: 'opencode', request: REQUEST }]);
  });

  test('git revert brings a line back with its author, but a person who types it again does not', async () => {
    const { world, session } = shop();
    commit(world, NOW - 50 * HOUR, '-m', 'Round down');
    world.write('tax.js', OLD);
    commit(world, NOW - 40 * HOUR, '-m', 'Round again');
    world.write('tax.js', NEW);
    expect(await authorOf(world, 'tax.js:2')).toBe(1);
    commit(world, NOW - 30 * HOUR, '-m', 'Revert "Round again"');
    expect(await authorOf(world, 'tax.js:2')).toBe(session.id);
  });

  test('a session that ran git revert did not write what came back', async () => {
    const { world, session } = shop();
    commit(world, NOW - 50 * HOUR, '-m', 'Round down');
    world.write('tax.js', OLD);
    commit(world, NOW - 40 * HOUR, '-m', 'Round again');
    const reverter = world.session({ time: NOW - 31 * HOUR }).user('Undo that.');
    runScript(reverter, 'git revert --no-edit HEAD', 'tax.js', OLD, NEW).save();
    world.write('tax.js', NEW);
    commit(world, NOW - 30 * HOUR, '-m', 'Revert "Round again"');
    expect(await authorOf(world, 'tax.js:2')).toBe(session.id);
  });

  test('a file of a worktree inside the checkout is found from outside it', async () => {
    const world = new World().repository({ 'tax.js': OLD });
    world.git('worktree', 'add', '-q', '.worktrees/tax');
    const session = world.session({ cwd: join(world.cwd, '.worktrees', 'tax'), branch: 'tax' });
    session.user('Implement the following plan:\n\n# Tax').edit('tax.js', 'round', 'floor').save();
    world.write('.worktrees/tax/tax.js', NEW);
    expect(await world.text('why', '.worktrees/tax/tax.js:2')).toMatch(/User \(the agent's plan/);
    expect(await authorOf(world, 'tax.js:2')).toBe(1);
  });

  test('work in a worktree that was squashed into main and removed is found', async () => {
    const world = new World().repository({ 'tax.js': OLD });
    const cwd = join(world.cwd, '.claude', 'worktrees', 'tax');
    const session = world.session({ cwd, branch: 'tax' }).user(REQUEST).edit('tax.js', 'round', 'floor').save();
    world.write('tax.js', `// Sales tax.\n${OLD}`);
    commit(world, NOW - 50 * HOUR, '-m', 'Comment');
    world.write('tax.js', `// Sales tax.\n${NEW}`);
    commit(world, NOW - 40 * HOUR, '-m', 'Round down (#1)');
    expect([await authorOf(world, 'tax.js:3'), await authorOf(world, 'HEAD')]).toEqual([session.id, session.id]);
  });
});

describe('a commit', () => {
  test('names who wrote it and who committed, also after an amendment', async () => {
    const { world, session } = shop();
    const committer = world.session().user('Commit it.');
    commit(world, committer.time, '-m', 'Round down');
    committer
      .bash('git commit -am "Round down"', `[main ${world.git('rev-parse', '--short', 'HEAD')}] Round down`)
      .save();
    world.write('notes.txt', 'By hand.\n');
    commit(world, NOW - HOUR, '--amend', '--no-edit');
    expect(await world.json('why', 'HEAD')).toMatchObject({
      hits: [
        { sessionId: session.id, role: 'wrote' },
        { sessionId: committer.id, role: 'committed' },
      ],
      unexplained: [{ path: 'notes.txt' }],
    });
    expect(await authorOf(world, 'HEAD^')).toBe(1);
  });

  test('that only deletes names the turn that did', async () => {
    const world = new World().repository({ 'tax.js': OLD });
    const session = world.session().user('Drop the tax.').bash('git rm tax.js', '').save();
    world.git('rm', 'tax.js');
    commit(world, NOW - HOUR, '-m', 'Drop');
    expect((await world.json('why', 'HEAD')).hits).toMatchObject([{ sessionId: session.id, role: 'removed' }]);
  });

  test('gives way to a file of its name', async () => {
    const { world } = shop();
    world.git('branch', 'tax.js');
    const { out, err } = await world.run('why', 'tax.js');
    expect(out).toContain('tax.js:2');
    expect(err).toContain(world.git('rev-parse', '--short=12', 'HEAD'));
  });
});

describe.skipIf(process.platform === 'win32')('it is safe', () => {
  test('no program that the repository names is run', async () => {
    const { world, session } = shop();
    commit(world, NOW - HOUR, '-m', 'Round down');
    const marker = join(world.home, 'ran');
    const program = world.write('../program', `#!/bin/sh\ntouch ${marker}\nexit 1\n`);
    chmodSync(program, 0o755);
    world.write('.git/info/attributes', '* filter=a diff=a\n');
    for (const key of ['filter.a.clean', 'filter.a.smudge', 'diff.a.textconv', 'diff.a.command', 'core.fsmonitor'])
      world.git('config', key, program);
    world.git('config', 'blame.ignoreRevsFile', 'missing');
    for (const target of ['tax.js:2', 'HEAD']) expect(await world.text('why', target)).toContain(session.shortId);
    expect(existsSync(marker)).toBe(false);
  });

  test('over MCP, no path leads out of the project', async () => {
    const { world } = shop();
    symlinkSync(world.write('../private.txt', 'Private words.\n'), join(world.cwd, 'link.txt'));
    const client = await overStdio(world);
    expect(await client.call('why', { target: 'tax.js:2' })).toContain(REQUEST);
    for (const target of ['../private.txt:9', join(world.home, 'private.txt'), 'link.txt:9', '../absent.txt'])
      expect(await client.call('why', { target })).toMatch(/^error: .* is outside the project/);
    expect(await client.call('why', { target: 'private.txt', project: world.home })).toMatch(/^error: /);
    const homeless = await overStdio(world, { cwd: world.home });
    expect(await homeless.call('why', { target: 'private.txt:9' })).toMatch(/^error: name the project/);
  });
});
