// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are lines of the shell.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { collected, ESC, inBackground, jsonOf, notice, REFUSAL } from '../support/sessions.mjs';
import { World } from '../support/world.mjs';

const made = (id, subject, branch = 'main') => `[${branch} ${id}] ${subject}\n 1 file changed, 2 insertions(+)`;
const ROUND = made('3fa9c1d', 'Round down');
const PUSHED = 'To example.com:shop.git\n   1111111..3fa9c1d  main -> main';
const ADDRESS = 'https://example.com/dev/shop/pull/7';

async function listed(steps, options) {
  const world = new World();
  const session = world.session({ cwd: '/home/dev/shop', ...options }).user('Save the work.');
  for (const step of steps) session.bash(...step);
  session.reply('Saved.').save();
  return (await world.json('--all')).effects;
}

/** Those of the session's own repository. */
async function effectsOf(steps, options) {
  const own = (await listed(steps, options)).filter(({ place }) => !place);
  return own.map(({ kind, id, text }) => `${kind} ${id} ${text}`.trim());
}

test.each([
  ['inside a shell behind a wrapper', [`dev exec sh -c 'git add -A && git commit -m "Round down"'`, ROUND]],
  [
    'on a line that failed later',
    ['git commit -am "Round down" && git push', `Exit code 1\n${ROUND}\nfatal: no`, true],
  ],
  ['in colour', ['git commit -am "Round down"', `\x1b[32m${ROUND}\x1b[0m`]],
  ['by a script', ['./scripts/release.sh patch', ROUND]],
  ['by an alias', ['git ci', ROUND]],
  ['from the top of the checkout', ['cd "$(git rev-parse --show-toplevel)" && git commit -am "Round down"', ROUND]],
  ['in a worktree by its layout', ['cd ../shop-worktrees/tax && git commit -am "Round down"', ROUND]],
  ['in a worktree that it added', ['git worktree add -b tax ../tax && git -C ~/tax commit -am "Round down"', ROUND]],
  ['beside an old log', ['cat old.log; git commit -am "Round down"', `${made('aaaaaaa', 'Old')}\n${ROUND}`]],
  ["after a hook's own commits", ['git commit -am "Round down"', `${made('aaaaaaa', 'Fixture')}\n${ROUND}`]],
  [
    'in silence, then logged',
    ['git commit -qam "Round down"; git log --oneline -2', '3fa9c1d Round down\n1111111 Old'],
  ],
  ['through a tool that shortens the output', ['rtk git commit -m "Round down"', 'ok ✓ 3fa9c1d']],
])('a commit counts %s', async (_, step) => {
  expect(await effectsOf([step])).toEqual(['commit 3fa9c1d Round down']);
});

test.each([
  ['a printed log', ['cat release.log', `${ROUND}\n${PUSHED}`]],
  ['quoted text', ['echo "git commit -m x"', ROUND]],
  ['a scratch repository', ['cd /tmp/try && git commit -am "Round down" && git push', `${ROUND}\n${PUSHED}`]],
  ['a temporary folder', ['d=$(mktemp -d); git -C "$d" commit -qm x', '']],
  ["a test script's repository", ['./test-release.sh', ROUND]],
  ['a refusal by a hook', ['git commit -qm x 2>&1 | tail', 'husky - pre-commit script failed (code 1)']],
  ['a shortened refusal', ['rtk git add . && rtk git commit -m x', 'ok ✓\nFAILED: git commit']],
  ['a dry run', ['git push --dry-run', PUSHED]],
  ['a fetch', ['git pull && git push', 'From example.com:shop\n   1111111..2222222  main -> origin/main']],
  ['a request that was open already', ['gh pr create --fill', `a pull request already exists:\n${ADDRESS}`, true]],
])('%s is no effect', async (_, step) => {
  expect(await listed([step])).toEqual([]);
});

test('a commit whose hash is not printed is known by its subject', async () => {
  const line = `rtk git commit -m "$(cat <<'END'\nRound down\n\nIt's the law.\nEND\n)"`;
  expect(await effectsOf([[line, 'ok ✓']])).toEqual(['commit  Round down']);
});

test('pushes and pull requests count behind a wrapper', async () => {
  expect(await effectsOf([["bash -lc 'git push && gh pr create --fill'", `${PUSHED}\n${ADDRESS}`]])).toEqual([
    'push main 1111111..3fa9c1d',
    `pull_request ${ADDRESS}`,
  ]);
});

test.each([
  ['an amend replaces it', [['git commit --amend -m Floor', made('bbbbbbb', 'Floor')]], ['bbbbbbb Floor']],
  [
    'so does an amend after a rebase',
    [['git rebase dev && git commit --amend -m Floor', made('bbbbbbb', 'Floor')]],
    ['bbbbbbb Floor'],
  ],
  ['a refused amend leaves it', [['git commit --amend -m Floor', 'Exit code 1', true]], ['3fa9c1d Round down']],
  ['a reset takes it back', [['git reset --soft HEAD~1', '']], []],
  [
    'an amend on another branch leaves it',
    [['git switch tax && git commit --amend -m Floor', made('bbbbbbb', 'Floor', 'tax')]],
    ['3fa9c1d Round down', 'bbbbbbb Floor'],
  ],
])('after a commit, %s', async (_, steps, commits) => {
  const effects = await effectsOf([['git commit -am "Round down"', ROUND], ...steps]);
  expect(effects).toEqual(commits.map((commit) => `commit ${commit}`));
});

test('a folder beside the working directory counts if the disk shows that it is of the same repository', async () => {
  const world = new World().repository({ 'web/a.js': '', 'api/b.js': '' });
  const session = world.session({ cwd: join(world.cwd, 'web') }).user('Save the work.');
  session.bash('cd ../api && git commit -am "Round down"', ROUND).reply('Saved.').save();
  expect((await world.json('--all')).effects).toMatchObject([{ id: '3fa9c1d' }]);
});

const STATISTICS = ' 12 files changed, 2 insertions(+)';
const FLOOR = made('bbbbbbb', 'Floor');
const commits = async (steps, options) =>
  (await effectsOf(steps, options)).map((line) => line.replace(/^commit +/, ''));

test.each([
  ['git commit -m Floor', '[detached HEAD bbbbbbb] Floor', ['bbbbbbb Floor']],
  ['git commit -m Floor', '[main (root-commit) bbbbbbb] Floor', ['bbbbbbb Floor']],
  ['git commit', '[main (root-commit) bbbbbbb] Floor', ['bbbbbbb Floor']],
  ['git commit -m Floor', `${FLOOR}\n`.replaceAll('\n', '\r\n'), ['bbbbbbb Floor']],
  ['git commit -m floor', made('bbbbbbb', 'fix: Floor'), ['bbbbbbb fix: Floor']],
  ['git commit -m Floor', '[main (root-commit) aaaaaaa] Fixture', []],
  ['git commit -m Floor', `${ROUND}\nerror: the tests failed`, []],
  ['git commit -m Floor', 'it said [main bbbbbbb] Floor', []],
  ['git commit -m Tax; git commit -m Floor', FLOOR, ['bbbbbbb Floor']],
  ['git commit; git commit', `${ROUND}\n${FLOOR}`, ['3fa9c1d Round down', 'bbbbbbb Floor']],
  ['git commit', `${ROUND}\n${FLOOR}`, ['3fa9c1d Round down']],
  ['git cherry-pick a b', `${ROUND}\n${FLOOR}`, ['3fa9c1d Round down', 'bbbbbbb Floor']],
  ['for f in a b; do git commit -m "$f"; done', `${ROUND}\n${FLOOR}`, ['3fa9c1d Round down', 'bbbbbbb Floor']],
  ['git revert -m 1 HEAD', FLOOR, ['bbbbbbb Floor']],
  ['git merge --continue', FLOOR, ['bbbbbbb Floor']],
  ['git commit -a --dry-run', FLOOR, []],
  ['git revert -q HEAD', '', []],
  ['cat old.log && git commit', `${ROUND}\n${FLOOR}`, ['bbbbbbb Floor']],
  ['git commit; docker logs app', ROUND, []],
  ['git commit | tail; cat a > b; gh pr view; x=$(cat a)', FLOOR, ['bbbbbbb Floor']],
  ['git commit --quiet --message=Floor', '', ['Floor']],
  ['git commit -q --message " Floor \n\nWhy."', '', ['Floor']],
  ['git commit -qF - <<END\nFloor\nWhy.\nEND', '', ['Floor']],
  ['git commit -qm "$subject"', '', ['commit']],
  ['git commit -m Floor >/dev/null', '', ['Floor']],
  ['git commit -m Floor &>>log', '', ['Floor']],
  ['git commit -m Floor 2>log', '', []],
  ['git commit -m "-q" --squash x', '', []],
  ['git commit -qm Floor; ls', 'src', ['Floor']],
  ['git commit -qm Floor; ls', 'nothing to commit', []],
  ['git commit -qm Floor; ls', 'nothing added to commit', []],
  ['git commit -qm Floor; ls', 'ruff....Failed\nsrc', []],
  ['git commit -qm Floor; ls', 'Aborting commit', []],
  ['git commit -qm Floor; echo exit=$?', 'exit=1', []],
  ['git commit -qm Floor; echo exit code: $?', 'exit code: 1', []],
  ['git commit -qm Floor; echo exit=$?', 'exit=0\nno error: a.Failed.js is not Aborting, exit=1', ['Floor']],
  ['git commit -qm Floor 2>/dev/null; ls', '', []],
  ['git commit -m Floor >log 2>&1; ls', '', []],
  ['git commit -qm Floor 2>&1; ls', '', ['Floor']],
  ['git commit -qm Floor 2>/dev/null && ls', '', ['Floor']],
  ['git commit -qm Floor &', '', []],
  ['make && git commit -qm Floor; ls', '', []],
  ['make; git commit -qm Floor; ls', '', ['Floor']],
  ['git commit -m Floor; git log --oneline', 'bbbbbbb (HEAD -> main) Floor', ['bbbbbbb Floor']],
  ['git commit -m Floor; git log --oneline', 'aaaaaaa Old\nsee bbbbbbb Floor', []],
  ['git commit -m Floor; git log --oneline', 'nothing to commit\nbbbbbbb Floor', []],
  ['git commit --amend -m Floor; git log --oneline', 'bbbbbbb Floor', []],
  ['git commit -m Floor | tail -1', STATISTICS, ['Floor']],
  ['git commit -m Floor | tail -1; git diff --stat', STATISTICS, []],
  ['git commit -m Floor; git show', STATISTICS, []],
  ['git commit -m Floor', 'Output truncated', ['Floor']],
  ['git commit -m Floor; ls', 'Output truncated', []],
  ['rtk git commit -m Floor; ls', 'ok bbbbbbb', ['bbbbbbb Floor']],
  ['rtk git commit -m Floor; ls', 'ok', []],
  ['rtk git commit -m Floor', 'look\nokay', []],
  ['npm run bump', FLOOR, ['bbbbbbb Floor']],
  ['./ship', '[main bbbbbbb] Floor', []],
  ['./ship', `[main (root-commit) bbbbbbb] Floor\n${STATISTICS}`, []],
  ['./ship', `Initialized empty Git repository\n${FLOOR}`, []],
  ['./ship; cat old', FLOOR, []],
  ['./ship --dry-run', FLOOR, []],
  ['./build; git status', FLOOR, []],
  ['echo release', FLOOR, []],
  ['git ls-files; git merge-base a b; git rev-parse a; git --version', FLOOR, []],
  ['git add-and-ship', FLOOR, ['bbbbbbb Floor']],
  ['git autocommit', FLOOR, ['bbbbbbb Floor']],
])('the commits of %j, which printed %j', async (line, output, expected) => {
  expect(await commits([[line, output]])).toEqual(expected);
});

const NEW_BRANCH = ' * [new branch]      tax -> tax';
const FETCHED = '   1111111..2222222  main       -> origin/main';

test.each([
  ['git push -u origin tax | tail -1', NEW_BRANCH, ['push tax [new branch]']],
  ['git push -f', 'To x\n + 1111111...2222222 main -> main (forced update)', ['push main 1111111...2222222']],
  ['git push --tags', `${PUSHED}\n * [new tag]  v1 -> v1`, ['push main 1111111..3fa9c1d', 'push v1 [new tag]']],
  ['git push', 'To x\n ! [rejected]  main -> main', []],
  ['git push', `To x\nremote: ${FETCHED}`, []],
  ['git push origin -d tax', PUSHED, []],
  ['git push --no-verify origin fix-d', PUSHED, ['push main 1111111..3fa9c1d']],
  ['git fetch | tail -1; git push', `${FETCHED}\n${PUSHED}`, ['push main 1111111..3fa9c1d']],
  ['git push', `From x\n${FETCHED}`, []],
  ['git -C /tmp/x push; git push', `To x\n${NEW_BRANCH}\n${PUSHED}`, ['push main 1111111..3fa9c1d']],
  ['git push; git -C /tmp/x push', `${PUSHED}\nTo x\n${NEW_BRANCH}`, ['push main 1111111..3fa9c1d']],
  ['./deploy', PUSHED, ['push main 1111111..3fa9c1d']],
  ['./deploy', FETCHED, []],
  ['./deploy; cat old', PUSHED, []],
  ['git push -q', '', ['push']],
  ['git push', 'Everything up-to-date', []],
  ['rtk git push', 'ok ✓ main', ['push main']],
  ['rtk git push', 'ok 3fa9c1d\nok tax', ['push tax']],
  ['rtk git push', 'ok (up-to-date)\nlook here\nok so far', []],
  ['rtk git push; ls', 'ok main', []],
  ['gh pr new', `  ${ADDRESS}12\n${ADDRESS}12`, [`pull_request ${ADDRESS}12`]],
  ['glab mr create', 'http://x.example/a/-/merge_requests/3', ['pull_request http://x.example/a/-/merge_requests/3']],
  ['gh pr create', `Follows ${ADDRESS}`, []],
  ['rtk gh pr create', `ok created #7 ${ADDRESS}`, [`pull_request ${ADDRESS}`]],
  ['echo "Opened $(gh pr create)"', `Opened ${ADDRESS}`, [`pull_request ${ADDRESS}`]],
  ['gh pr create --fill --dry-run', ADDRESS, []],
  ['gh pr view', ADDRESS, []],
])('what %j published, which printed %j', async (line, output, expected) => {
  expect(await effectsOf([[line, output]])).toEqual(expected);
});

test.each([
  ['mcp__github__create_pull_request', false, [ADDRESS]],
  ['mcp__gitlab__createMergeRequest', false, [ADDRESS]],
  ['mcp__github__create_pull_request', true, []],
  ['mcp__github__create_pull_request_review', false, []],
])('the requests that %s opens, if failed is %s', async (name, failed, ids) => {
  const { effects } = await jsonOf((s) => s.call(name, {}).result(`{"url":"${ADDRESS}"}`, { failed }));
  expect(effects).toMatchObject(ids.map((id) => ({ kind: 'pull_request', id, text: '' })));
});

const TWO = ['3fa9c1d Round down', 'bbbbbbb Floor'];

test.each([
  ['git reset HEAD^', [TWO[0]]],
  ['git reset -q --hard @~ -q', [TWO[0]]],
  ['git reset HEAD~2; ls', []],
  ['git reset HEAD~1 a.js', TWO],
  ['false || git reset HEAD~1', TWO],
  ['git -C /tmp/x reset HEAD~1', TWO],
  ['git switch dev && git reset HEAD~1', TWO],
  ['git checkout dev && git reset HEAD~1', TWO],
  ['git pull && git reset HEAD~1', TWO],
  ['git merge dev && git reset HEAD~1', TWO],
  ['git reset --hard origin/main && git reset HEAD~1', TWO],
  ['git pull origin --rebase && git reset HEAD~1', [TWO[0]]],
  ['git checkout dev -- a.js && git checkout . && git reset HEAD~1', [TWO[0]]],
  ['git reset -q --hard HEAD && git reset @ a.js && git reset -- a.js && git reset HEAD~1', [TWO[0]]],
  ['git commit -q --amend --no-edit', [TWO[0], 'Floor']],
  ['git pull && git commit -q --amend -m Floor', [TWO[0], 'Floor']],
  ['git pull && git commit -q --amend -m Other', [...TWO, 'Other']],
])('what is left of two commits after `%s`', async (line, left) => {
  expect(
    await commits([
      ['git commit', ROUND],
      ['git commit', FLOOR],
      [line, ''],
    ]),
  ).toEqual(left);
});

test.each([
  ['was refused', (s) => s.bash('git commit', `${REFUSAL}\n${FLOOR}`, true), []],
  ['was stopped after it committed', (s) => s.bash('git commit; make', `${ESC}\n${FLOOR}`, true), ['bbbbbbb']],
  ['still runs in the background', (s) => inBackground(s, 'git commit -qm Floor'), []],
  ['ended in the background', (s) => inBackground(s, 'git commit -m Floor').user(notice('b1')), ['']],
  ['failed in the background', (s) => inBackground(s, 'git commit -m Floor').user(notice('b1', 'failed')), []],
  [
    'was reported three times',
    (s) => collected(inBackground(s, 'git commit -m Floor').user(notice('b1')), FLOOR).user(notice('b1')),
    ['bbbbbbb'],
  ],
  ['was printed twice', (s) => s.bash('git commit', FLOOR).bash('git commit', FLOOR), ['bbbbbbb']],
  ['was quiet twice', (s) => s.bash('git commit -qm x', '').bash('git commit -qm x', ''), ['', '']],
  ['pushed to two remotes', (s) => s.bash('git push a', PUSHED).bash('git push b', PUSHED), ['main', 'main']],
  [
    'took one commit back, and was reported twice',
    (s) => {
      inBackground(s.bash('git commit', ROUND).bash('git commit', FLOOR), 'git reset HEAD^');
      collected(s.user(notice('b1')), '');
    },
    ['3fa9c1d'],
  ],
])('the effects of a line that %s', async (_, work, ids) => {
  expect((await jsonOf(work)).effects.map(({ id }) => id)).toEqual(ids);
});

const LISTED = '/srv/a  1111111 [main]\nworktree /srv/my b\nnote /srv/c  1111111 [x]';
const ON_TAX = { branch: 'tax' };

test.each([
  ['cd api', true],
  ['cd ~/shop', true],
  ['cd ~', false],
  ['cd ..', true, { cwd: '/home/dev/shop/api' }],
  ['cd ~/shop', true, { cwd: '/Users/dev/shop' }],
  ['cd ~/shop', true, { cwd: '/root/shop' }],
  ['cd ~/shop', true, { cwd: 'C:\\Users\\dev\\shop' }],
  ['cd /cygdrive/c/dev/shop', true, { cwd: 'C:\\dev\\shop' }],
  ['cd /d/dev/shop', false, { cwd: 'C:\\dev\\shop' }],
  ['cd api', true, { cwd: '\\\\nas\\dev\\shop' }],
  ['cd /home/dev/shop/api', true, { cwd: '/home/dev/shop/.claude/worktrees/tax' }],
  ['cd /home/dev/shop/.wt/fee', true, { cwd: '/home/dev/shop.worktrees/tax' }],
  ['cd ../blog-worktrees/tax', false],
  ['cd "$TMPDIR"', false],
  ['git init "$d" && cd "$d"', false],
  ['cd "${CLAUDE_PROJECT_DIR}/../blog"', false],
  ['cd $PROJECT_DIR/../blog', false],
  ['cd `git rev-parse --show-toplevel`/../blog', false],
  ['cd "$(pwd)/../blog"', false],
  ['cd "$(pwd -P)/tmp"', true],
  ['cd $PWD/tmp', true],
  ['cd ${PWD}/$tmp', false],
  ['git init lib && cd lib', false],
  ['cd lib && git init', false],
  ['git clone --depth 1 -b dev example.com:x.git lib && cd lib', false],
  ['git clone example.com:x.git lib && cd x', true],
  ['git clone example.com:lib.git $d; cd lib', true],
  ['git init', true],
  ['git init lib && cd lib', true, { branch: 'HEAD' }],
  ['git worktree list; cd /srv/a', true],
  ['git worktree list; cd "/srv/my b"', true],
  ['git worktree list; cd /srv/c', false],
  ['git worktree prune; cd /srv/a', false],
  ['git -C ../blog worktree add /srv/a; cd /srv/a', false],
  ['cd /tmp/shop', false, ON_TAX],
  ['git init ../lib; cd ../lib', false, ON_TAX],
])('after `%s`, a commit is of this repository: %s %j', async (move, isOwn, options) => {
  const output = `${LISTED}\n${made('3fa9c1d', 'Save', options?.branch)}`;
  expect(await effectsOf([[`${move}; git commit`, output]], options)).toHaveLength(isOwn ? 1 : 0);
});

test.each([
  ['git -C ../blog commit', '/home/dev/blog'],
  ['cd ~ && git commit', '/home/dev'],
  ['git clone example.com:lib.git && cd lib && git commit', '/home/dev/shop/lib'],
  ['cd "$REPO" && git commit', '$REPO'],
  ["ssh build sh -c 'git commit'", 'ssh'],
])('the commit of `%s` is listed with its place', async (line, place) => {
  expect(await listed([[line, ROUND]])).toMatchObject([{ id: '3fa9c1d', place }]);
});

test('a commit and a push on one line both count', async () => {
  expect(await effectsOf([['git commit && git push', `${ROUND}\n${PUSHED}`]])).toEqual([
    'commit 3fa9c1d Round down',
    'push main 1111111..3fa9c1d',
  ]);
});

test('a tool that gives no address has opened no request', async () => {
  const { effects } = await jsonOf((s) => s.call('mcp__github__create_pull_request', {}).result('Validation Failed'));
  expect(effects).toEqual([]);
});

test("a background command's notice is not its output", async () => {
  const notice =
    '<task-notification>\n<task-id>b1</task-id>\n<status>completed</status>\n<summary>Background command "npm test" completed (exit code 0)</summary>\n</task-notification>';
  const { checks } = await jsonOf((s) =>
    s
      .call('Bash', { command: 'npm test', run_in_background: true })
      .result('Command running in background with ID: b1.')
      .user(notice)
      .reply('It ended.'),
  );
  expect(checks).toMatchObject([{ status: 'unclear', verdict: '' }]);
});
