import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { rollout, tool, turn } from '../../support/rollout.mjs';
import { ESC, inBackground, jsonOf, markdownOf, notice, PROJECT, REFUSAL } from '../../support/sessions.mjs';
import { World } from '../../support/world.mjs';

const COMMIT = '[main 3fa9c1d] Save\n 1 file changed';
const PASSED = ' Tests  4 passed (4)';

const short = (path) => path.replace(`${PROJECT}/`, '');
const tidied = (session) => session.edit('src/a.js', '1', '2').write('src/new.js', '');

/** Briefs a session that edited src/a.js, created src/new.js, and then did `work`. */
async function after(work) {
  const { files, checks } = await jsonOf((session) => work(tidied(session)).reply('Done.'));
  const changed = files.changed.map((path) => `${files.removed.includes(path) ? '-' : ''}${short(path)}`);
  return { changed: changed.sort().join(' '), since: checks.at(-1)?.editedSince.map(short) };
}

const AS_BEFORE = 'src/a.js src/new.js';

test.each([
  ['git mv src/a.js src/b.js', '-src/a.js src/b.js src/new.js'],
  ['cd src && mv a.js new.js ../lib/', '-src/a.js -src/new.js lib/a.js lib/new.js'],
  ['mv src/a.js lib', '-src/a.js lib/a.js src/new.js'],
  ['mv src lib', '-src/a.js -src/new.js lib/a.js lib/new.js'],
  ['mv src/a.js b.js && rm b.js', '-b.js -src/a.js src/new.js'],
  ['mv c.js /elsewhere/c.js && mv /elsewhere/c.js c.js', AS_BEFORE],
  ['rm src/new.js', '-src/new.js src/a.js'],
  ['rm -f src/n*.js', '-src/new.js src/a.js'],
  ['rm -rf src', '-src/a.js -src/new.js'],
  ['git rm old.js && rm "my notes.md"', `-my notes.md -old.js ${AS_BEFORE}`],
  ['rm -rf dist build; rm .git/index.lock run.log; rm -f maybe.js', AS_BEFORE],
  ['git rm --cached src/a.js', AS_BEFORE],
  ['git checkout -- src/a.js', 'src/new.js'],
  ['git -C src restore a.js', 'src/new.js'],
  ['git checkout .', 'src/new.js'],
  ['git reset --hard', 'src/new.js'],
  ['git add -A && git reset --hard', ''],
  ['git mv src/a.js b.js && git reset --hard HEAD', 'src/new.js'],
  ['git restore --staged src/a.js', AS_BEFORE],
  ['git add src/a.js && git checkout -- src/a.js', AS_BEFORE],
  ['git stash && git checkout . && git stash pop', AS_BEFORE],
  ['git stash && git stash pop && rm src/new.js && git checkout .', ''],
  ['git checkout main', AS_BEFORE],
  ['git -C /elsewhere reset --hard', AS_BEFORE],
  ["cat > b.js <<'END'\nrm src/a.js\nEND", `b.js ${AS_BEFORE}`],
  ["sed -i '' -e s/1/2/ b.js; echo x | tee -a c.js >/dev/null; perl -pi -e s/1/2/ d.js", `b.js c.js d.js ${AS_BEFORE}`],
  ['sort b.js > b.tmp && mv b.tmp b.js', `b.js ${AS_BEFORE}`],
  ['echo x > try.js && node try.js && rm try.js', `-try.js ${AS_BEFORE}`],
  ['sed -n 1p b.js > /elsewhere/out.txt; make > make.log', AS_BEFORE],
  ['rm $FILE; cd "$DIR" && rm src/a.js', AS_BEFORE],
  ['test -f x || rm src/a.js; make && rm src/new.js; ls', AS_BEFORE],
  ["docker exec app sh -c 'rm src/a.js'", AS_BEFORE],
])('follows %j', async (line, changed) => {
  expect(await after((session) => session.bash(line, ''))).toMatchObject({ changed });
});

test.each([
  ['mv src/a.js x/; ls', 'mv: cannot move', false, AS_BEFORE],
  ['echo x > lib/b.js; ls', 'bash: line 1: lib/b.js: No such file or directory', false, AS_BEFORE],
  ['echo x > lib/b.js; ls', 'sh: 1: cannot create lib/b.js: Directory nonexistent', false, AS_BEFORE],
  ['echo x > lib/b.js; ls', '(eval):1: no such file or directory: lib/b.js', false, AS_BEFORE],
  ['echo x > b.js; ls', '/bin/bash: b.js: Read-only file system', false, AS_BEFORE],
  ['echo x > b.js; ./c.sh; ls', 'bash: ./c.sh: No such file or directory', false, `b.js ${AS_BEFORE}`],
  ['rm src/new.js', 'Exit code 1', true, AS_BEFORE],
  ['rm src/new.js && make', 'Blocked by a hook', true, AS_BEFORE],
  ['rm src/new.js && make', 'Exit code 2\nmake: *** Error 1', true, '-src/new.js src/a.js'],
  ['git commit -am Save && git checkout src/a.js', COMMIT, false, AS_BEFORE],
  ['git add src/new.js && git commit -m Save && git checkout .', COMMIT, false, 'src/new.js'],
  ['git add . && git commit -m Save && rm src/new.js', COMMIT, false, '-src/new.js src/a.js'],
  ['rm -r old && git commit -am Save', `${COMMIT}\n delete mode 100644 old/x.js`, false, `-old/x.js ${AS_BEFORE}`],
])('follows %j by its output %j', async (line, output, failed, changed) => {
  expect(await after((session) => session.bash(line, output, failed))).toMatchObject({ changed });
});

test.each([
  ['a write before it on its line', 'sed -i s/1/2/ b.js && npm test', 'ls', []],
  ['a restore of what it tested', 'npm test', 'git checkout src/a.js', ['src/a.js']],
  ['a change that was undone', 'npm test', 'sed -i s/1/2/ b.js && git checkout b.js', []],
  ['the removal of a scratch file', 'npm test', 'rm src/new.js', []],
  ['a move', 'npm test', 'mv src/a.js b.js', ['b.js']],
])('what was edited since a check, with %s', async (_, check, later, since) => {
  expect(await after((session) => session.bash(check, PASSED).bash(later, ''))).toMatchObject({ since });
});

test("the session may remove and restore a subagent's files", async () => {
  const work = (agent) => agent.write('try.js', '').edit('b.js', '1', '2').edit('c.js', '1', '2').reply('Tried.');
  const tidy = (session) => session.agent('Try', 'Try it.', work).notify().bash('rm try.js && git restore b.js', '');
  expect(await after(tidy)).toMatchObject({ changed: `-try.js c.js ${AS_BEFORE}` });
});

test('follows Windows paths, in PowerShell and in Git Bash', async () => {
  const world = new World();
  const session = world.session({ cwd: 'C:\\dev\\shop' }).user('Tidy up.');
  session.call('Edit', { file_path: 'C:\\dev\\shop\\src\\a.js', old_string: '1', new_string: '2' }).result('Updated.');
  session.bash('Move-Item -Path .\\SRC\\a.js -Destination lib\\b.js', '').bash('rm /c/dev/shop/old.js', '');
  session.reply('Done.').save();
  expect((await world.json('--all')).files).toMatchObject({
    changed: ['C:\\dev\\shop\\src\\a.js', 'C:\\dev\\shop\\lib\\b.js', 'C:\\dev\\shop\\old.js'],
    removed: ['C:\\dev\\shop\\src\\a.js', 'C:\\dev\\shop\\old.js'],
  });
});

test("the session's own moves and removals are no drift", async () => {
  const world = new World().repository({ 'a.js': '1', 'b.js': '1', 'old/c.js': '', 'lib/d.js': '' });
  const session = world.session().user('Tidy up.').edit('a.js', '1', '2').edit('b.js', '1', '2');
  session.bash('mv a.js z.js && rm -r b.js old && mv lib core', '').reply('Done.');
  world.write('z.js', '2', session.time);
  for (const name of ['a.js', 'b.js', 'old']) rmSync(join(world.cwd, name), { recursive: true });
  renameSync(join(world.cwd, 'lib'), join(world.cwd, 'core'));

  session.save();
  const { drift } = await world.json();
  expect(drift.files).toEqual([]);
  expect(drift.otherChanges).toEqual([]);
});

test('each turn tells what it changed', async () => {
  const world = new World();
  const session = world.session().user('First.').edit('a.js', '1', '2').edit('a.js', '2', '3').edit('c.js', '1', '2');
  session.write('b.js', 'b').reply('Done.');
  session.user('Second.').edit('a.js', '3', '4').bash('mv b.js d.js', '').bash('echo x > e.js', '').reply('Done.');
  session.user('Third.').bash('rm a.js', '').bash('git checkout c.js', '').reply('Done.');
  session.user('Thanks.').reply('Welcome.').save();
  const turns = (await world.text()).split('## State now')[0].split(/First\.|Second\.|Third\.|Thanks\./);
  const told = turns.slice(-4, -1).map((text) => [...new Set(text.match(/\w\.js/g))].sort().join(' '));
  expect(told).toEqual(['a.js b.js c.js', 'a.js b.js d.js e.js', 'a.js c.js']);
});

test('a scratch file that is gone again is no part of the state', async () => {
  const world = new World();
  world.session().user('Try it.').write('try.js', '').bash('rm try.js', '').reply('Done.').save();
  expect((await world.text()).split('## State now')[1]).not.toContain('try.js');
});

const changesOf = async (...step) => (await after((session) => session.bash(...step))).changed;

test.each([
  'cp src/a.js b.js',
  'Copy-Item -Destination b.js src/a.js',
  'cp -t . lib/b.js',
  'cp lib/b.js .',
  'cd src && cp ../lib/b.js ..',
  'echo x >> b.js',
  'echo x 1>| b.js',
  'echo x > ~/shop/b.js',
  'cd $d; echo x > /home/dev/shop/b.js',
  'Set-Content -Value x b.js y',
  'Add-Content b.js x',
  'echo x | Out-File -Encoding utf8 b.js',
  'sed -i .bak s/1/2/ b.js',
  'sed -i.bak -f fix.sed b.js',
  'sed --in-place --expression s/a.js/2/ b.js',
  'sed --in-place --expression=s/1/2/ b.js',
  'sed -Ei -ne s/1/a.js/ b.js',
  'gsed -i -e s/1/a.js b.js',
  'perl -i -0pe s/1/a.js b.js',
  'git checkout dev -- b.js',
  'git checkout dev b.js',
  'git restore -s dev b.js',
  'git restore --source=dev -SW b.js',
  'tee -- b.js',
])('`%s` changes b.js', async (line) => {
  expect(await changesOf(line, '')).toBe(`b.js ${AS_BEFORE}`);
});

test.each([
  ...['-n', '-i', '-u', '-k', '--dry-run', '--no-clobber', '-WhatIf'].map((flag) => `mv ${flag} src/a.js b.js`),
  ...['-r', '-R', '-a', '-Recurse'].map((flag) => `cp ${flag} src lib`),
  ...['-f', '-r', '-R', '--force', '--recursive', '-Recurse', '-ErrorAction 0'].map((flag) => `rm ${flag} maybe.js`),
  ...['rm -i', 'Remove-Item -WhatIf', 'git rm -n', 'git rm --dry-run'].map((command) => `${command} src/a.js`),
  ...['-b x', '-B x', '-p', '--patch', '--ours', '--theirs', '-m', '--merge', '--orphan'].map(
    (flag) => `git checkout ${flag} src/a.js`,
  ),
  ...['-p', '--patch', '--ours', '--theirs', '-S'].map((flag) => `git restore ${flag} src/a.js`),
  ...['--soft', '--keep', '--merge', '-p'].map((flag) => `git add . && git reset ${flag} && git checkout .`),
  'git add . && git reset src/new.js && git checkout src/a.js',
  'git add $files && git checkout .',
  'git add *.md && git checkout .',
  'make && git add . 2>/dev/null; git checkout .',
  'git stash -u && git checkout .',
  'git checkout dev -- src',
  'git checkout dev -- lib',
  'git checkout',
  'git rm --ignore-unmatch maybe.js',
  'git -C /elsewhere rm old.js',
  'rm maybe.js 2>/dev/null; ls',
  'rm maybe; rm *.md',
  'rm src/?.j src/*.jsx src/*/*/*',
  'rm "src/*.js.txt" -f',
  'mv src/a.js b.js 2>/dev/null; ls',
  'mv src/a.js li*',
  'mv src/a.js $d',
  'mv */a.js lib/',
  'mv src/a.js src/',
  'mv',
  'sed s/1/2/ b.js',
  'make 2> errors.js',
  'echo x > NUL; echo x | tee - ""',
  'echo x > dist/a.js; echo x > _build/a; echo x > .tmp/a; echo x > tmp/a; echo x > venv/a; echo x > a.tmp',
  'rm src/a.js &',
  'git stash && git stash && git stash pop && git checkout HEAD -- gone.js',
])('`%s` is taken to change nothing', async (line) => {
  expect(await changesOf(line, '')).toBe(AS_BEFORE);
});

test.each([
  ['cd $d; rm home/dev/shop/src/a.js', AS_BEFORE],
  ['unlink src/a.js', '-src/a.js src/new.js'],
  ['Remove-Item -Force src/?.js', '-src/a.js src/new.js'],
  ['rm -f src/a.js 2>/dev/null; ls', '-src/a.js src/new.js'],
  ['rm -r s*', '-src/a.js -src/new.js'],
  ['rm -- -x.js', `--x.js ${AS_BEFORE}`],
  ['rm Dockerfile .npmrc', `-.npmrc -Dockerfile ${AS_BEFORE}`],
  ['git rm bin/run dist/a.js', `-bin/run -dist/a.js ${AS_BEFORE}`],
  ['echo x > bin/run; echo x > distro/a.logic', `bin/run distro/a.logic ${AS_BEFORE}`],
  ['echo x > app/[id].js', `app/[id].js ${AS_BEFORE}`],
  ['mv src/*.js lib.d', '-src/a.js -src/new.js lib.d/a.js lib.d/new.js'],
  ['mv src/a.js src/new.js lib.d', '-src/a.js -src/new.js lib.d/a.js lib.d/new.js'],
  ['mkdir v1.2 2>/dev/null; mv src/a.js v1.2', '-src/a.js src/new.js v1.2/a.js'],
  ['mv bin/run src', `${AS_BEFORE} src/run`],
  ['mv bin/run bin/go', `bin/go ${AS_BEFORE}`],
  ['mv src/a.js .env', '-src/a.js .env src/new.js'],
  ['echo x > run; mv src/a.js run', '-src/a.js run src/new.js'],
  ['mv src/a.js /elsewhere/a.js', '-src/a.js src/new.js'],
  ['mv /elsewhere/b.js b.js', `b.js ${AS_BEFORE}`],
  ['git mv b.js dist/b.js', `dist/b.js ${AS_BEFORE}`],
  ['mv b.js c.js && mv c.js b.js', `-c.js ${AS_BEFORE}`],
  ['mv b.js c.js && echo x >> c.js && mv c.js b.js', `-c.js b.js ${AS_BEFORE}`],
  ['git checkout src/a.js b.js', 'src/new.js'],
  ['git checkout src/ b.js', 'src/new.js'],
  ['git checkout src/new.js', 'src/a.js'],
  ['cd src && git reset --hard', 'src/new.js'],
  ['git add src/a.js && git checkout HEAD src/a.js', 'src/new.js'],
  ['git add src/a.js && git restore --staged --worktree src/a.js', 'src/new.js'],
  ['git add src/a.js && git restore --staged src && git restore src', 'src/new.js'],
  ['git add . && git reset HEAD && git checkout .', 'src/new.js'],
  ['git add -n . && git add --dry-run . && git checkout .', 'src/new.js'],
  ['git stash list && git checkout .', 'src/new.js'],
  ['git stash && git stash && git stash apply && git checkout .', 'src/new.js'],
  ['git rm old.js && git checkout .', '-old.js src/new.js'],
  ['git mv b.js c.js && git checkout .', 'c.js src/new.js'],
  ['mv b.js c.js && git checkout .', 'c.js src/new.js'],
  ['echo x > .worktrees/w/b.js && git add .worktrees/w && git reset --hard', '.worktrees/w/b.js src/new.js'],
])('`%s` leaves %s', async (line, changed) => {
  expect(await changesOf(line, '')).toBe(changed);
});

const REMOVED = '-src/new.js src/a.js';

test.each([
  ['rm src/new.js; ls', 'ls: no such file\nconfirm: yes', false, REMOVED],
  ['rm src/new.js; ls', '/bin/rm: denied', false, AS_BEFORE],
  ['rm src/new.js; ls', 'zsh: no matches found', false, AS_BEFORE],
  ['cd src && rm new.js; ls', 'zsh:cd:1: no such file', false, AS_BEFORE],
  ['git rm src/new.js; ls', 'fatal: no match', false, AS_BEFORE],
  ['git rm src/new.js; ls', 'no error: fine', false, REMOVED],
  ['make | cat && rm src/new.js', '', false, REMOVED],
  ['rm src/new.js; make', 'Exit code 2\nbash: syntax error', true, AS_BEFORE],
  ['rm src/new.js; make', 'Exit code 2\nPermission denied', true, REMOVED],
  ['set -e; make; rm src/new.js; ls', 'Exit code 2', true, AS_BEFORE],
  ['ls; rm src/new.js; make', 'Exit code 2', true, REMOVED],
  ['make || exit; rm src/new.js; ls', 'Exit code 2', true, AS_BEFORE],
  ['git commit --author=me src/new.js && git checkout .', COMMIT, false, 'src/new.js'],
  ['rm src/new.js; exit 2', 'Exit code 2', true, REMOVED],
  ['rm src/new.js; make', REFUSAL, true, AS_BEFORE],
  ['rm src/new.js; make', ESC, true, AS_BEFORE],
  ['make && rm src/new.js && git commit; ls', COMMIT, false, REMOVED],
  ['make && rm src/new.js; git commit', COMMIT, false, AS_BEFORE],
  ['git commit -am Save; git checkout .', 'nothing to commit', false, 'src/new.js'],
  ['git commit -m Save && git checkout .', COMMIT, false, AS_BEFORE],
  ['git commit -m Save src/new.js && git checkout .', COMMIT, false, 'src/new.js'],
  ['git add src/new.js && git commit --all && git checkout .', COMMIT, false, AS_BEFORE],
  ['git add src/new.js && ./ship && git checkout .', COMMIT, false, AS_BEFORE],
  ['git -C "$repo" commit -a && git checkout .', COMMIT, false, AS_BEFORE],
  ['git commit -a', `${COMMIT}\n delete mode 100644 old/x.js`, false, AS_BEFORE],
  ['mv old lib && git commit -a', `${COMMIT}\n delete mode 100644 old/x.js`, false, `lib ${AS_BEFORE}`],
])('`%s`, which printed %j', async (line, output, failed, changed) => {
  expect(await changesOf(line, output, failed)).toBe(changed);
});

test.each([
  ['echo x > b.js', 'Wrote `b.js`'],
  ['cp src/a.js b.js', 'Wrote `b.js`'],
  ['echo x > b.js && git commit -a', 'Created `b.js`'],
  ['sed -i s/1/2/ b.js', 'Edited `b.js`'],
  ['echo x > seen.js', 'Edited `seen.js`'],
  ['cp src/a.js seen.js', 'Edited `seen.js`'],
  ['sed -i s/1/2/ src/n*', 'Edited `src/new.js`'],
  ['echo x > b.js; mv b.js seen.js', 'Edited `seen.js`'],
  ['mv src/a.js b.js; mv b.js c.js; echo x >> c.js', 'Moved to `c.js`'],
  ['mv src/a.js /elsewhere/a.js', 'Removed `src/a.js`'],
  ['mv src/a.js b.js; rm b.js', 'Removed `src/a.js`'],
  ['rm -f seen.js', 'Removed `seen.js`'],
  ['git checkout src/a.js', 'Restored `src/a.js`'],
])('a turn that ran `%s` is told as: %s', async (line, told) => {
  const output = `${COMMIT}\n create mode 100644 b.js`;
  const briefing = await markdownOf((s) => {
    tidied(s).read('seen.js', '').reply('Tidy.').user('More.').bash(line, output).reply('Done.').user('Thanks.');
  });
  expect(/- ([^;\n]*).*\n +- Agent: Done/.exec(briefing)?.[1]).toBe(told);
});

test('files are listed by their last touch, and a failed call touches none', async () => {
  const { files } = await jsonOf((s) => {
    for (const name of ['a', 'b', 'a', 'b', 'a']) s.read(name, '').edit(name, '1', '2');
    s.beginEdit('c', '1', '2').result('No.', { failed: true });
  });
  expect([files.read.map(short), files.changed.map(short)]).toEqual([
    ['b', 'a'],
    ['b', 'a'],
  ]);
});

test('a commit in the background keeps its files from a later restore', async () => {
  const committed = (s) => inBackground(s, 'git commit -am Save').user(notice('b1')).bash('git checkout .', '');
  expect((await after(committed)).changed).toBe(AS_BEFORE);
});

test('a patch can remove a file', async () => {
  const world = new World();
  const input = '*** Begin Patch\n*** Add File: a.js\n+1\n*** Delete File: old.js\n*** End Patch';
  rollout(world, turn('Tidy up.', tool('apply_patch', { input }, 'Success. Updated the following files:')), {
    cwd: PROJECT,
  });
  const { files } = await world.json('--all');
  expect([files.changed.length, files.removed]).toEqual([2, [expect.stringMatching(/old\.js$/)]]);
});
