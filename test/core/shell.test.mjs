// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are lines of the shell.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readShell, simpleCommands } from '../../src/core/shell/commands.ts';

const SEEDED = { seed: 7, numRuns: 300 };

test.each([
  ['CI=1 timeout -k 5 60 npx -y vitest run 2>&1 | tail -5', ['vitest run', 'tail -5']],
  [`nix develop -c sh -c 'git add -A && git commit -m "Add coupons"'`, ['git add -A', 'git commit -m _']],
  ['docker exec app /bin/bash -lc "go vet ./...; go test ./..."', ['go vet ./...', 'go test ./...']],
  ['git -C api -c user.name=x --no-pager log', ['git log']],
  ["cat > a.sh <<'END' && chmod +x a.sh\nnpm test\nEND\nls", ['cat', 'chmod +x a.sh', 'ls']],
  [`git commit -m "$(cat <<'END'\nDon't (ever) "rm x"\nEND\n)" && git push`, ['cat', 'git commit -m _', 'git push']],
  ["echo 'a; rm b' # it's; rm c\necho sh -c 'rm d'", ['echo _', 'echo sh -c _']],
  ['for f in a b; do if [[ $f > a && -f $f ]]; then wc $f; fi; done', ['[[', 'wc $f']],
  ['case $x in a) make;; *) ninja;; esac', ['make', 'ninja']],
  ['uv run --with rich python3.12 -m pytest \\\n  -q', ['pytest -q']],
  ['go test ./cmd -race -c x', ['go test ./cmd -race -c x']],
  ['cmd /c npm test', ['npm test']],
  ['command -v jest', ['command -v jest']],
  [String.raw`powershell.exe -NoProfile -Command ".\gradlew.bat test"`, ['gradlew test']],
  ["@'\nit's; rm a\n'@ | python -", ["it's; rm a", 'python -']],
])('finds the commands of %j', (line, commands) => {
  expect(simpleCommands(line)).toEqual(commands);
});

test.each([
  ['cd api && cd ../web/ && x', 'web'],
  ['(cd /tmp/try && y); x', '.'],
  ['{ cd api; }; x', 'api'],
  ['pushd api; pushd /tmp; popd; x', 'api'],
  ['cd api; cd /tmp; cd -; x', 'api'],
  ["cd api; sh -c 'cd v1 && git -C docs status'", 'api/v1/docs'],
  ['W=/srv/shop; cd "$W/api"; x', '/srv/shop/api'],
  [String.raw`cd C:\work\shop && x`, 'C:/work/shop'],
  ['cd "$(mktemp -d)" && x', undefined],
  ['if y; then cd api; fi; x', undefined],
])('knows where the last command of %j runs', (line, path) => {
  const { directory } = readShell(line).at(-1);
  expect(directory.known ? directory.path : undefined).toBe(path);
});

test('gives back the words, redirections and operators that a line was made of', () => {
  const quote = fc.constantFrom(
    (text) => `'${text.replaceAll("'", "'\\''")}'`,
    (text) => `"${text.replace(/["$`\\]/g, '\\$&')}"`,
  );
  const text = fc.string({ unit: fc.constantFrom(...'a \n\'"\\$`;|&()<>#*語') });
  const command = fc.record({
    args: fc.array(text, { maxLength: 4 }),
    target: text,
    next: fc.constantFrom('|', '&&', '||', ';'),
  });
  const roundTrip = (commands, quoted, shell) => {
    const parts = commands.map(
      ({ args, target, next }) => `x ${args.map(quoted).join(' ')} >${quoted(target)} ${next}`,
    );
    const line = `${parts.join(' ')} end`;
    const read = readShell(shell ? `${shell} ${quoted(line)}` : line).slice(0, -1);
    expect(
      read.map(({ args, redirections, next }) => {
        return { args: args.map((word) => word.text), target: redirections[0].target.text, next };
      }),
    ).toEqual(commands);
  };
  fc.assert(fc.property(fc.array(command), quote, fc.constantFrom('', 'dev bash -lc'), roundTrip), SEEDED);
});

test('reads any text, however long or deeply nested', () => {
  const pieces = [
    ...' \n\'"\\$`;|&(){}<>#@=a',
    '$(',
    '<<',
    'sh -c ',
    'cd a;',
    'env ',
    'case ',
    '[[ ',
    "$'",
    'pushd a;',
  ];
  const lines = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 60, size: 'max' });
  fc.assert(
    fc.property(lines, (line) => void readShell(line)),
    SEEDED,
  );
  for (const piece of pieces) expect(() => readShell(piece.repeat(200_000 / piece.length)), piece).not.toThrow();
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
])('`%s` only starts another program', (wrapper) => {
  expect(simpleCommands(`${wrapper} pytest -q`)).toEqual(['pytest -q']);
});

test.each([
  ...'sh -c|zsh -ic|dash -euxc|ksh -cex|ash -c|fish --command|bash -e -o pipefail -c|bash +x -c'.split('|'),
  ...'bash -euo pipefail -c|nix-shell -p go --run|pwsh -ExecutionPolicy Bypass -command|cmd.EXE /d /C'.split('|'),
])('`%s` is given a script', (shell) => {
  expect(simpleCommands(`${shell} "make; ls"`)).toEqual(['make', 'ls']);
});

test.each([
  ['env', ['env']],
  ['dotenv list', ['dotenv list']],
  ['bash -c', ['bash -c']],
  ['bash run.sh -c x', ['bash run.sh -c x']],
  ['ssh -c aes host', ['ssh -c aes host']],
  ['shuf -c x', ['shuf -c x']],
  ['bash --rcfile x', ['bash --rcfile x']],
  ['sh -c make name', ['make']],
  ['pwsh -c make all', ['make all']],
  ['grep sh -c notes', ['grep sh -c notes']],
  ['ripgrep-docker sh -c make', ['make']],
  ['git --version', ['git --version']],
  ['git --git-dir x --work-tree=y status', ['git status']],
  ['./a=b c', ['a=b c']],
  ['tools/run.exe.sh a=b', ['run.exe.sh a=b']],
  ['A=1; B=(x y); ls', ['ls']],
  ['> empty', ['']],
  ['a |& b & c &> log', ['a', 'b', 'c']],
  ['a 10>x 2>>y <<<z <&0 >|w *>v b', ['a b']],
  ['cat <<A <<-B\nrm a\nA\n\trm b\n\tB\nls', ['cat', 'ls']],
  ['cat <<A\n  A\nrm a\nA\nls', ['cat', 'ls']],
  ['cat <<A\r\nrm a\r\nA\r\nls', ['cat', 'ls']],
  ['cat <<<A\nls', ['cat', 'ls']],
  ['a \\\r\n b\r\nc\\\nd', ['a b', 'cd']],
  ['my\\ tool a#b', ['my tool a#b']],
  ['\\rm x', ['rm x']],
  ['while ! a; do b; done; until c; do d; done', ['a', 'b', 'c', 'd']],
  ['if a; then b; elif c; then d; else time -p e; fi', ['a', 'b', 'c', 'd', 'e']],
  ['"if" a; "{" b; dot c; undo d; format e', ['if a', '{ b', 'dot c', 'undo d', 'format e']],
  ['f() { a; }; function g { b; }; c', ['a', 'b', 'c']],
  ['{ echo }; echo {; }; b', ['echo }', 'echo {', 'b']],
  ['(case $x in a) b;; c) d;& esac; e); f', ['b', 'd', 'e', 'f']],
  ['echo case [[; b', ['echo case [[', 'b']],
  ['((n > 1)) && a', ['((n > 1))', 'a']],
  ['diff <(a) >(b)', ['a', 'b', 'diff <(a) >(b)']],
  ['echo $((1>2)) ${x/;/} `a;b`; c', ['echo $((1>2)) ${x/;/} `a;b`', 'c']],
  ["echo $'it\\'s; a'; b", ['echo _', 'b']],
  ['echo "open; a', ['echo _']],
])('reads %j', (line, commands) => {
  expect(simpleCommands(line)).toEqual(commands);
});

test.each([
  ['a.js', 'a.js', ''],
  ['*.js', '*.js', 'glob'],
  ['"*".js', '*.js', 'quoted'],
  ['{a,b}.js', '{a,b}.js', 'expands'],
  ['{1..3}', '{1..3}', 'expands'],
  ['a,b', 'a,b', ''],
  ['HEAD@{1}', 'HEAD@{1}', ''],
  ["'$x'", '$x', 'quoted'],
  ['"$x"', '$x', 'quoted expands'],
  ['"a\\d\\$\\\nb"', 'a\\d$b', 'quoted'],
  ["$'a\\nb\\\\'c", 'a\nb\\c', 'quoted'],
  ['src\\日本', 'src\\日本', ''],
  ['@"\r\nit\'s\r\n"@', "it's", 'quoted'],
  ["@'a b'", '@a b', 'quoted'],
])('the word %j is %j', (written, text, traits) => {
  const [word, ...rest] = readShell(`x ${written}`)[0].args;
  const found = ['quoted', 'expands', 'glob'].filter((trait) => word[trait]).join(' ');
  expect([word.text, found, rest]).toEqual([text, traits, []]);
});

test.each([
  ['a && b; c | d', ''],
  ['a || b | c && d', 'b c'],
  ['a || { b; c; }; d', 'b c'],
  ['for x in y; do a; done; b', 'a'],
  ['if a; then while b; do c; done; d; fi; e', 'a b c d'],
  ['f() { a; }; b', 'a'],
  ['fi; if a; then b; fi', 'a b'],
  ['iffy; notif; if a; then find; undone; b; fi', 'a find undone b'],
])('%j can succeed without running: %s', (line, programs) => {
  const skippable = readShell(line).filter(({ conditional }) => conditional);
  expect(skippable.map(({ program }) => program).join(' ')).toBe(programs);
});

test.each([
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
  ['git -c a=b -C api -C v1 status', 'api/v1'],
  ['cd $W; cd /srv; x', '/srv'],
  ['cd $W; cd api; x', undefined],
  ['W=api y; cd $W; x', undefined],
  ['W=$(y); cd $W; x', undefined],
  ['W=api; cd $W/$V; x', undefined],
  ['W=api; cd a/$W; x', undefined],
  ['cd api*; x', undefined],
  ['cd -; x', undefined],
  ['popd; x', undefined],
])('the last command of %j runs in %s', (line, path) => {
  const { directory } = readShell(line).at(-1);
  expect(directory.known ? directory.path : undefined).toBe(path);
});
