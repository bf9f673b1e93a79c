// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are lines of the shell.
// How a shell line is read, as the checks that it runs show it.
import { posix } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checksAfter } from '../support/checks.mjs';
import { jsonOf, PROJECT } from '../support/sessions.mjs';

const SEEDED = { seed: 7, numRuns: 40 };

/** In a line, `%a` stands for a check named a. This gives the names of those that are commands of the line. */
async function commandsOf(line) {
  const checks = await checksAfter(line.replace(/%(\w)/g, 'just lint:$1'), '');
  return checks.map(({ tool }) => tool.replace('just lint:', '')).join(' ');
}

/** Only the same tests in the same directory resolve a failure of `npm test`. */
async function runsTheSame(first, second) {
  const { checks, failures } = await jsonOf((session) => session.bash(first, '1 failed').bash(second, '3 passed'));
  expect(checks.at(-1).status).toBe('passed');
  return failures.length === 0;
}

test.each([
  ['CI=1 timeout -k 5 60 npx -y vitest run 2>&1 | tail -5', 'vitest'],
  [`nix develop -c sh -c '%a && %b -m "Add coupons; %c"'`, 'a b'],
  ['docker exec app /bin/bash -lc "%a; %b"', 'a b'],
  ["cat > a.sh <<'END' && %a\n%b\nEND\n%c", 'a c'],
  [`%a -m "$(cat <<'END'\nDon't (ever) "x"; %b\nEND\n)" && %c`, 'a c'],
  ["%a 'x; %b' # it's; %c\necho sh -c '%d'", 'a'],
  ['for f in x y; do if [[ $f > x && %a ]]; then %b $f; fi; done', 'b'],
  ['case $x in x) %a;; *) %b;; esac', 'a b'],
  ['uv run --with rich python3.12 -m \\\n  pytest -q', 'pytest'],
  ['go test ./cmd -race -c x', 'go test'],
  ['cmd /c npm test', 'npm test'],
  ['command -v jest', ''],
  [String.raw`powershell.exe -NoProfile -Command ".\pytest.bat -q"`, 'pytest'],
  ["@'\nit's; %a\n'@ | python -; %b", 'b'],
  ['env; dotenv list; bash -c; %a', 'a'],
  ['bash run.sh -c pytest', ''],
  ['ssh -c pytest host', ''],
  ['shuf -c pytest', ''],
  ['bash --rcfile pytest', ''],
  ['sh -c just lint', ''],
  ['pwsh -c %a', 'a'],
  ['grep sh -c pytest', ''],
  ['ripgrep-docker sh -c pytest', 'pytest'],
  ['./a=b pytest', ''],
  ['tools/pytest.exe.sh', ''],
  ['A=1; B=(%a); %b', 'b'],
  ['true |& %a & %b &> log', 'a b'],
  ['just 10>x 2>>y <<<z <&0 >|w *>v lint:a', 'a'],
  ['cat <<A <<-B\n%a\nA\n\t%b\n\tB\n%c', 'c'],
  ['cat <<A\n  A\n%a\nA\n%b', 'b'],
  ['cat <<A\r\n%a\r\nA\r\n%b', 'b'],
  ['cat <<<A\n%a', 'a'],
  ['just \\\r\n lint:a\r\npy\\\ntest', 'a pytest'],
  ['my\\ pytest x#y; %a', 'a'],
  ['\\pytest', 'pytest'],
  ['while ! %a; do %b; done; until %c; do %d; done', 'a b c d'],
  ['if %a; then %b; elif %c; then %d; else time -p %e; fi', 'a b c d e'],
  ['"if" %a; "{" %b; dot %c; undo %d; format %e', ''],
  ['f() { %a; }; function g { %b; }; %c', 'a b c'],
  ['{ echo } %a; echo { %b; }; %c', 'c'],
  ['(case $x in x) %a;; y) %b;& esac; %c); %d', 'a b c d'],
  ['echo case [[; %a', 'a'],
  ['((n > 1)) && %a', 'a'],
  ['diff <(%a) >(%b)', 'a b'],
  ['echo $((1>2)) ${x/; %a /} `x; %b `; %c', 'c'],
  ["echo $'it\\'s; %a'; %b", 'b'],
  ['echo "open; %a', ''],
])('finds the commands of %j', async (line, names) => {
  expect(await commandsOf(line)).toBe(names);
});

test.each([
  ...'time|command|builtin|exec|nohup|noglob|caffeinate -i|stdbuf -oL|corepack|cross-env CI=1'.split('|'),
  ...'env -u A --unset B C=1|sudo -u app -g dev|doas -u app|nice -n 5|timeout -s KILL 60|gtimeout 9'.split('|'),
  ...'flock -w 5 /tmp/lock|xvfb-run -a -n 9|rtk|rtk proxy|direnv exec .|sudo nice env A=1'.split('|'),
  ...'npx -p x|bunx|pnpx|bun x|npm exec --|pnpm exec|pnpm dlx --package x|yarn exec|yarn dlx'.split('|'),
  ...'bundle exec|composer exec|uvx --from x|poetry run|pipenv run|pipx run|pdm run|hatch run'.split('|'),
  ...'python -m|py -m|conda run -n dev|mamba run --prefix x|micromamba run'.split('|'),
  ...'nix develop .#ci --command|nix shell x -c|mise exec node@20 --|mise x --|dotenv -e .env --'.split('|'),
  ...'dotenvx run --|op run --|doppler run --|devbox run --|asdf exec|rbenv exec|pyenv exec|devenv shell'.split('|'),
])('`%s` only starts another program', async (wrapper) => {
  expect(await commandsOf(`${wrapper} %a`)).toBe('a');
});

test.each([
  ...'sh -c|zsh -ic|dash -euxc|ksh -cex|ash -c|fish --command|bash -e -o pipefail -c|bash +x -c'.split('|'),
  ...'bash -euo pipefail -c|nix-shell -p go --run|pwsh -ExecutionPolicy Bypass -command|cmd.EXE /d /C'.split('|'),
])('`%s` is given a script', async (shell) => {
  expect(await commandsOf(`${shell} "%a; %b"`)).toBe('a b');
});

test.each([
  ['cd api && cd ../web/ && x', 'web'],
  ['(cd /tmp/try && y); x', '.'],
  ['{ cd api; }; x', 'api'],
  ['pushd api; pushd /tmp; popd; x', 'api'],
  ['cd api; cd /tmp; cd -; x', 'api'],
  ["cd api; sh -c 'cd v1 && env -C docs x'", 'api/v1/docs'],
  ['W=/srv/shop; cd "$W/api"; x', '/srv/shop/api'],
  [String.raw`cd C:\work\shop && x`, 'C:/work/shop'],
  ['cd "$(mktemp -d)" && x', undefined],
  ['if y; then cd api; fi; x', undefined],
  ['cd; x', '~'],
  ['cd api; cd ~/web; x', '~/web'],
  ['cd api; cd ~old; x', 'api/~old'],
  ['cd api; cd /; x', '/'],
  ['cd -P my-api; x', 'my-api'],
  ['cd ${HOME}/web; x', '~/web'],
  ['export W=api; cd $W; x', 'api'],
  ['Push-Location api; Set-Location v1; Pop-Location; x', '.'],
  ['pushd a; pushd b; popd; popd; x', '.'],
  ['cdk api; abcd web; x', '.'],
  ['cd api | y; y | cd web; cd docs & x', '.'],
  ['y $(cd api); x', '.'],
  ['env -C api uv run --directory v1 x', 'api/v1'],
  ['cd $W; cd /srv; x', '/srv'],
  ['cd $W; cd api; x', undefined],
  ['W=api y; cd $W; x', undefined],
  ['W=$(y); cd $W; x', undefined],
  ['W=api; cd $W/$V; x', undefined],
  ['W=api; cd a/$W; x', undefined],
  ['cd api*; x', undefined],
  ['cd {a,b}; x', undefined],
  ['cd {1..3}; x', undefined],
  ['cd "api*"; x', 'api*'],
  ["cd '$W'; x", '$W'],
  ['cd HEAD@{1}; x', 'HEAD@{1}'],
  ['cd -; x', undefined],
  ['popd; x', undefined],
])('the last command of %j runs in %s', async (line, path) => {
  const second = line.replace(/ x('?)$/, ' npm test$1');
  const from = (directory) => `cd '${directory}' && npm test`;
  if (path)
    expect(await runsTheSame(from(/^(?:[~/]|C:)/.test(path) ? path : posix.join(PROJECT, path)), second)).toBe(true);
  for (const other of path ? ['/opt'] : ['.', 'api', 'api*', '{a,b}', '{1..3}'])
    expect(await runsTheSame(from(other), second), other).toBe(false);
});

test.each([
  ['git -C api -c user.name=x --no-pager switch old', false],
  ['git -c a=b -C /srv -C ops switch old', true],
  ['git --git-dir x --work-tree=y switch old', false],
  ['git --version', true],
])("git's options are read past in %j", async (line, isSameCode) => {
  expect(await runsTheSame('npm test', `${line}; npm test`)).toBe(isSameCode);
});

test.each([
  ['y && %; y | y', false],
  ['y || %', true],
  ['y || y | y && %', false],
  ['y || { y; %; }', true],
  ['for x in y; do %; done', true],
  ['for x in y; do y; done; %', false],
  ['if y; then while y; do y; done; %; fi', true],
  ['if y; then while y; do y; done; fi; %', false],
  ['f() { %; }', true],
  ['fi; if y; then %; fi', true],
  ['iffy; notif; %', false],
  ['if y; then find; undone; %; fi', true],
])('whether %j can succeed without running its marked command: %s', async (line, isSkippable) => {
  expect(await runsTheSame('cd api; npm test', `${line.replace('%', 'cd api')}; npm test`)).toBe(!isSkippable);
});

const inSingleQuotes = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const inDoubleQuotes = (text) => `"${text.replace(/["$`\\]/g, '\\$&')}"`;

async function expectWord(written, text, around = (line) => line) {
  const second = around(`npm test -t ${written}`);
  expect(await runsTheSame(`npm test -t ${inSingleQuotes(text)}`, second)).toBe(true);
  expect(await runsTheSame(`npm test -t ${inSingleQuotes(`${text}x`)}`, second)).toBe(false);
}

test.each([
  ['"*".js', '*.js'],
  ['"$x"', '$x'],
  ['"a\\d\\$\\\nb"', 'a\\d$b'],
  ["$'a\\nb\\\\'c", 'a\nb\\c'],
  ['src\\日本', 'src\\日本'],
  ['@"\r\nit\'s\r\n"@', "it's"],
  ["@'a b'", '@a b'],
])('the word %j is %j', (written, text) => expectWord(written, text));

test('gives back any word that was quoted, also in the script of an inner shell', async () => {
  const texts = fc.string({ unit: fc.constantFrom(...'a \n\'"\\$`;|&()<>#*語') });
  const quotes = fc.constantFrom(inSingleQuotes, inDoubleQuotes);
  const roundTrip = (text, quoted, isInner) =>
    expectWord(quoted(text), text, (line) => (isInner ? `dev bash -lc ${quoted(line)}` : line));
  await fc.assert(fc.asyncProperty(texts, quotes, fc.boolean(), roundTrip), SEEDED);
});

test('reads any text, however long or deeply nested', async () => {
  const pieces = [...' \n\'"\\$`;|&(){}<>#@=a', ...'$(,<<,sh -c ,cd a;,env ,case ,[[ ,pushd a;'.split(','), "$'"];
  const lines = fc.sample(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 60, size: 'max' }), {
    ...SEEDED,
    numRuns: 300,
  });
  lines.push(...pieces.map((piece) => piece.repeat(200_000 / piece.length)));
  const { checks } = await jsonOf((session) =>
    lines.reduce((next, line) => next.bash(line, ''), session.bash('pytest', '3 passed in 0.1s')),
  );
  expect(checks).toMatchObject([{ status: 'passed' }]);
});
