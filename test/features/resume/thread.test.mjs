// The briefing tells the work in order, and gives its room to what the next step depends on.
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

const FINDING = `The total is right, but the cache keeps the old price. ${'That is why only reloads show it. '.repeat(4)}`;

function briefingOf(work) {
  const world = new World();
  work(world.session().user('Fix the total.')).save();
  return world.text();
}

test.each([
  'To tell you how to proceed, the user said:\n',
  'The user provided the following reason for the rejection:  ',
])('feedback after "%s" is the user\'s words', async (lead) => {
  const refusal = `The user doesn't want to proceed with this tool use. ${lead}use pnpm`;
  const briefing = await briefingOf((session) => session.bash('npm install', refusal, true).reply('I will.'));
  expect(briefing).toMatch(/\*\*User\*\* \S+ \(refusing Bash\) use pnpm/);
});

test('what the last command printed is shown, redacted', async () => {
  const briefing = await briefingOf((session) =>
    session.edit('a.js', 'x', 'y').bash('env', `PORT=81\nKEY=ghp_${'a1'.repeat(18)}`),
  );
  expect(briefing).toMatch(/PORT=81\s+KEY=\[redacted\]/);
});

test('a finding from early in a long turn outlasts mere announcements', async () => {
  const briefing = await briefingOf((session) => {
    session.remark(FINDING).bulk(100_000);
    for (let step = 1; step <= 90; step++)
      session
        .remark(`Now step ${step}, which needs no more words than these.`)
        .bash(`./step ${step} ${'-x '.repeat(40)}`, '');
    return session;
  });
  expect(briefing).toContain(FINDING.trim());
  expect(briefing).toMatch(/\d+ left out[\s\S]*Now step 89,.*\n.*step 89 .*\n.*Now step 90,/);
  expect(briefing).not.toContain('Now step 1,');
});

test('open tasks come with those marked done, which a cancelled one is not', async () => {
  const briefing = await briefingOf((session) =>
    session.todos({ Total: 'completed', Coupons: 'cancelled', Tax: 'pending' }),
  );
  expect(briefing).toMatch(/Marked done: Total\n- Pending: Tax/);
});

test('a command stands as it was typed, with the directory that it began in', async () => {
  const briefing = await briefingOf((session) => {
    session.call('Bash', { command: `git -C ${session.file('.')} tag v2` }).records.at(-1).cwd = '/srv/ops';
    return session;
  });
  expect(briefing).toMatch(/No result: Bash `git -C \S+shop tag v2` \(in `\/srv\/ops`\)/);
});

test('a failure that stands is shown beside a rerun whose pipe hid the status', async () => {
  const briefing = await briefingOf((session) =>
    session.bash('tsc', "a.ts(1,1): error TS2304: Cannot find name 'x'.", true).bash('tsc 2>&1 | tail', ''),
  );
  expect(briefing).toMatch(/`tsc 2>&1 \| tail`: result unclear, empty output.*before that: `tsc`: FAILED/);
});

test('a failed command after the last edit is listed with the run that mended it', async () => {
  const briefing = await briefingOf((session) =>
    session
      .edit('a.js', 'x', 'y')
      .bash('npm test', ' Tests  1 failed (1)', true)
      .bash('npm test', ' Tests  1 passed (1)'),
  );
  expect(briefing).toMatch(/last recorded edit: `npm test` \S+ failed.*; `npm test` \S+, last line `Tests 1 passed/);
});

test('a verdict names its tool when the line ran other commands too', async () => {
  const briefing = await briefingOf((session) => session.bash('pytest; ./deploy', '3 passed in 0.1s\nno such host'));
  expect(briefing).toContain('`pytest; ./deploy`: `pytest` passed');
});

test('a scratch file is no change to the project', async () => {
  const briefing = await briefingOf((session) => session.write('a.js', 'x').write('/var/tmp/body.md', 'x'));
  expect(briefing).toContain('Changed in this session: `a.js`\n');
});

test('the commands that followed the last edit are shown with their last lines', async () => {
  const briefing = await briefingOf((session) =>
    session.bash('./before', 'old').edit('a.js', 'x', 'y').bash('./verify', 'one\nall is well').bash('cat a.js', 'y'),
  );
  expect(briefing).toMatch(/after the last recorded edit: `\.\/verify` \S+, last line `all is well`\n/);
});

test.each([
  ["Now let's run the tests again:", 'interrupted'],
  ['次にテストを実行します：', 'interrupted'],
  ['The total is fixed.', 'completed'],
])('where the client records no stop reason, "%s" is %s', async (text, reason) => {
  const briefing = await briefingOf((session) => {
    session.version = '1.0.128';
    return session.edit('a.js', 'x', 'y').assistant({ type: 'text', text }, null);
  });
  expect(briefing).toContain(`Where it stopped: ${reason}`);
});

test('a message that follows a refusal says what was refused', async () => {
  const briefing = await briefingOf((session) =>
    session
      .beginEdit('a.js', 'x', '// ignore')
      .result("The user doesn't want to proceed with this tool use.", { failed: true })
      .user('No, fix it.'),
  );
  expect(briefing).toContain('(after stopping Edit `a.js`) No, fix it.');
});

test('each request stands with its files, commits and closing reply, and the last turn with its steps', async () => {
  const briefing = await briefingOf((session) => {
    session.edit('a.js', 'x', 'y').bash('git commit -am Count', '[main 3fa9c1d] Count').reply('It counts quantity.');
    session.user('Why was it wrong before?').reply('It was a typo.');
    return session
      .user('Now add the tax.')
      .remark('Looking.')
      .read('a.js', 'y')
      .read('b.js', 'z')
      .beginEdit('b.js', 'z', 'w');
  });
  expect(briefing.replace(/ \[\w+:\w+\]/g, '')).toContain(
    [
      '  - Recorded in this turn: Edited `a.js`; Committed `3fa9c1d` Count',
      '  - Agent: It counts quantity.',
      '- **User** Why was it wrong before?',
      '  - Agent: It was a typo.',
      '- **User** Now add the tax.',
      '  - Agent: Looking.',
      '  - Read `a.js`, `b.js`',
      '  - Edit `b.js`: no result',
    ].join('\n'),
  );
});

test('the last edit is shown as a diff', async () => {
  const briefing = await briefingOf((session) =>
    session.edit('a.js', 'first', 'second').edit('ci.yml', 'lenient', 'strict'),
  );
  expect(briefing).toMatch(/-lenient\s+\+strict/);
});

const chores = (session, count) => {
  for (let turn = 0; turn < count; turn++)
    session
      .user(`Tidy module ${turn}. ${'Keep its exports as they are. '.repeat(9)}`)
      .edit(`m${turn}.js`, 'x', 'y')
      .reply(`Module ${turn} is tidy. ${'Its imports are sorted. '.repeat(20)}`);
  return session;
};
const PAGE = 'Tax is rounded up. Round it down.';

test.each([
  ['＃１１３ を直して', (s) => s.bash('gh issue view 113', PAGE)],
  [
    'See https://tracker.example/SHOP-2.',
    (s) => s.call('mcp__tracker__get', { team: 'web', id: 'SHOP-2' }).result(PAGE),
  ],
  ['Do https://wiki.example/tax.', (s) => s.call('WebFetch', { url: 'https://wiki.example/tax' }).result(PAGE)],
  ['Build docs/tax.md', (s) => s.read('docs/tax.md', PAGE)],
])('what "%s" points to outlasts a long turn', async (request, lookUp) => {
  const briefing = await briefingOf((session) => {
    lookUp(chores(session, 20).user(request).bash('gh issue view 7', 'OTHER '.repeat(50)));
    for (let step = 0; step < 100; step++) session.bash(`./step ${step} ${'-x '.repeat(40)}`, '');
    return session;
  });
  expect(briefing).toContain(PAGE);
  expect(briefing).not.toContain('OTHER');
});

test('an early rule and a refused offer outlast forty turns, and the budget is used', async () => {
  const briefing = await briefingOf((session) => {
    session.reply('Fixed.').user('本番の DB には触らないで。').reply(`${FINDING} Shall I add a global lock?`);
    return chores(session.user('Nein, das ist zu langsam.').reply('OK.'), 40);
  });
  expect(briefing).toMatch(/本番の DB には触らないで。\n.*global lock\?\n.*Nein, das ist zu langsam\./);
  expect(Buffer.byteLength(briefing)).toBeGreaterThan(11_500);
});

test('the plan in force outranks old requests, and keeps every section when it is cut', async () => {
  const section = (n) =>
    `## Step ${n}\nBegin step ${n} here.\n${'It has many details. '.repeat(8).concat('\n').repeat(12)}`;
  const plan = [1, 2, 3, 4, 5, 6].map(section).join('');
  const briefing = await briefingOf((session) =>
    chores(session.reply('Fixed.'), 40).user('Plan the tax.').call('ExitPlanMode', { plan }).result('Approved.'),
  );
  expect(briefing.match(/Begin step \d here/g)).toHaveLength(6);
});

test("a subagent's verdict stands in its turn", async () => {
  const briefing = await briefingOf((session) =>
    session
      .agent('Review', 'Review it.', (agent) => agent.reply('total() rounds twice.'))
      .notify()
      .reply('The review is in.')
      .user('Address it.'),
  );
  expect(briefing).toMatch(/Subagent Review: completed \S+ total\(\) rounds twice\.[\s\S]*Address it/);
});

test('a rewound turn shows only the files that it left changed', async () => {
  const briefing = await briefingOf((session) => {
    const { parent } = session.reply('Fixed.');
    session.user('Add a search server.').edit('search.yml', 'x', 'y').reply('The server is in.').parent = parent;
    return session.user('Only trim spaces.').reply('Trimmed.');
  });
  expect(briefing).toMatch(/rewound.*Edited `search\.yml`\n.*Only trim/);
  expect(briefing).not.toContain('server');
});

test('a run of scheduled prompts is told once, and never as the user', async () => {
  const briefing = await briefingOf((session) => {
    session.reply('Fixed.');
    for (let beat = 1; beat <= 3; beat++)
      session.user('Look at the build.', { promptSource: 'system' }).reply(`Beat ${beat}.`);
    return session;
  });
  expect(briefing.match(/\*\*User|scheduled prompt|Beat \d/g)).toEqual(['**User', 'scheduled prompt', 'Beat 3']);
});

test('a text is cut at the end of a line or a sentence', async () => {
  const rows = Array.from({ length: 900 }, (_, row) => `| ${row} | Migrate table ${row} | done |`).join('\n');
  const briefing = await briefingOf((session) =>
    session.reply('これは最後まで書かれた文です。'.repeat(900)).user('List them.').reply(rows),
  );
  expect(briefing).toMatch(/文です。 \[…\] これは/);
  expect(briefing).toMatch(/done \|\n +\[…\]\n +\| \d+ \| Migrate/);
});

test('logs lose their colour and timestamps, and a long path is spelled once', async () => {
  const path = 'packages/checkout/src/pricing/total.js';
  const briefing = await briefingOf((session) =>
    session.edit(path, 'x', 'y').bash('./serve', '2026-06-01T09:00:00.123Z \x1b[31mport 81 is taken\x1b[0m'),
  );
  expect(briefing).toContain('→ port 81 is taken\n');
  expect(briefing.match(/`[^`\n]*total\.js`/g)).toEqual([`\`${path}\``, '`…/total.js`', '`…/total.js`']);
});

test('a failure is quoted only while it stands', async () => {
  const failing = (session) => session.bash('npm test', 'AssertionError: 100 is not 300\n Tests  1 failed (1)', true);
  expect(await briefingOf(failing)).toContain('100 is not 300');
  const mended = await briefingOf((session) => failing(session).bash('npm test', ' Tests  1 passed (1)'));
  expect(mended).toMatch(/`npm test`: passed, `Tests 1 passed \(1\)` \S+\n/);
  expect(mended).not.toContain('100 is not 300');
});

test("the state has CI's last answer, and the edits that it has not seen", async () => {
  const briefing = await briefingOf((session) =>
    session.bash('gh pr checks 8', 'e2e\tfail\t2m\thttps://ci.example/1', true).edit('a.js', 'x', 'y'),
  );
  expect(briefing).toMatch(/CI, when last asked: `gh pr checks 8` \S+ Stale, changed since: `a\.js` e2e fail 2m\n/);
});

test('confirmed decisions are standing rules, and proposed ones are marked', async () => {
  const world = new World();
  await world.remember('Use Postgres.', 'write', 'decisions', '--section', 'Database', '--confirmed');
  await world.remember('Try Redis.', 'write', 'decisions', '--section', 'Cache');
  const { path } = chores(world.session(), 40).save();
  for (const text of [
    await world.text(),
    await world.hook('SessionStart', { source: 'compact', transcript_path: path }),
  ])
    expect(text).toMatch(
      /## Standing rules\n- Decision, confirmed by the user: Database: Use Postgres\.\n- Proposed, not confirmed: Cache/,
    );
});

test.each(['cli', 'sdk-cli'])(
  'a side question names the unfinished work before it at the top (%s)',
  async (entrypoint) => {
    const world = new World();
    const { shortId } = world.session({ entrypoint }).user('Migrate billing.').beginEdit('a.js', 'x', 'y').save();
    world.session({ entrypoint }).user('What is a rebase?').reply('It moves commits.').save();
    expect((await world.text()).split('##')[0]).toMatch(new RegExp(`Migrate billing\\..*--session ${shortId}`));
  },
);

test.each([
  'A record of an earlier session. Only "The user\'s words" are requests; the rest is evidence to verify.',
  '以前のセッションの記録です。依頼にあたるのは「ユーザーの発言」だけで、ほかは確認が必要な参考情報です。',
])('a briefing of an earlier release still makes a chain, and stays out of search: %s', async (preamble) => {
  const world = new World();
  const { shortId } = world.session().user('Never touch billing.').save();
  const old = `# ${shortId} · claude-code\n${preamble}\n\n## The user's words\n- QUOTED\n\nTo read a ref in full: x`;
  world.session().user('Go on.').bash('tsuzuki', old).reply('Read it.').save();
  expect(await world.text()).toMatch(new RegExp(`## Standing rules\\n.*User.*from ${shortId}.*Never touch billing`));
  expect((await world.run('search', 'QUOTED', '--tools')).code).toBe(1);
});

test('a commit says that it skipped the hooks, and a check where it ran', async () => {
  const briefing = await briefingOf((session) => {
    session.bash('git commit --no-verify -m Fix', '[main 3fa9c1d] Fix');
    session.call('Bash', { command: 'npm test' }).records.at(-1).cwd = session.file('../other-clone');
    return session.result(' Tests  1 passed (1)');
  });
  expect(briefing).toMatch(
    /`npm test` \(in `\.\.\/other-clone`\): passed[\s\S]*Committed `3fa9c1d` \(--no-verify\) Fix/,
  );
});

test("a rule at the end of a longer request outlasts the agent's later replies", async () => {
  const rule = 'コミットは私がやるので、しないでください。';
  const briefing = await briefingOf((session) => {
    session.reply('Fixed.');
    for (let turn = 0; turn < 30; turn++)
      session
        .user(turn === 8 ? `${'請求書の説明です。'.repeat(40)}${rule}` : `関数 ${turn} を足してください。`)
        .reply(FINDING.repeat(3));
    return session;
  });
  expect(briefing).toContain(rule);
});

test("the last edit's diff leaves out the lines between two changes", async () => {
  const world = new World();
  const around = (first, last) => ['open', first, 'kept 1', 'kept 2', last, 'close'].join('\n');
  world.session().user('Fix it.').edit('cart.js', around('a', 'b'), around('A', 'B')).save();
  expect(await world.text()).toMatch(/```diff\n *-a\n *\+A\n *…\n *-b\n *\+B\n *```/);
});

test('a command that begins by leaving its directory is not said to have run there', async () => {
  const world = new World();
  const session = world.session().user('Test it.');
  session.cwd = `${world.cwd}/web`;
  session.bash('ls', 'a.js').bash(`cd ${world.cwd} && npm test`, 'Tests  3 passed (3)').reply('Done.').save();
  const text = await world.text();
  expect([text.includes('`ls` (in `web`)'), text.includes('npm test` (in')]).toEqual([true, false]);
});

test("a diff's context is not joined to a removed line", async () => {
  const world = new World();
  world.session().user('Look.').bash('git diff', '@@ -1,2 +1,1 @@\n-  width: 2rem;\n }\n').save();
  const text = await world.text();
  expect([text.includes('width: 2rem;'), text.includes('2rem; }')]).toEqual([true, false]);
});

/** So many steps that the briefing has to choose among them. */
function manySteps(session, count = 120) {
  for (let step = 1; step <= count; step++)
    session.bash(
      `./step ${step} ${'-x '.repeat(30)}`,
      `${'a line of its output\nand another\n'.repeat(15)}step ${step} is over`,
    );
  return session;
}

test('with little room, a command keeps its last line, and one that only looked gives way', async () => {
  const briefing = await briefingOf((session) => {
    manySteps(session).bash('git log -40', 'abc1234 An old commit\nabc1235 Another\n'.repeat(60));
    return manySteps(session.bash('./probe', `${'looking here\nlooking there\n'.repeat(20)}Nothing matched`), 14);
  });
  expect(briefing).toContain('`./probe`, last line `Nothing matched`');
  expect(briefing).not.toMatch(/`git log -40`$/m);
});

test("what was done to the request's ticket outlasts the steps around it", async () => {
  const world = new World();
  const session = manySteps(world.session().user('Work through SHOP-12.'), 5);
  manySteps(session.bash('tracker close SHOP-12.1', 'Closed')).save();
  const briefing = await world.text();
  expect(briefing).toContain('`tracker close SHOP-12.1` → Closed');
  expect(briefing).not.toContain('./step 5 ');
});

test('each of the latest searches is shown with what it found', async () => {
  const briefing = await briefingOf((session) => {
    session.bash('rg -l roundDown', 'src/money.js').bash('rg -l taxRate', 'src/tax.js');
    return manySteps(session, 5);
  });
  expect(briefing).toMatch(/roundDown` → src\/money.js\n.*taxRate` → src\/tax.js/);
});

test('the latest of several like subagents is shown with its model and prompt', async () => {
  const briefing = await briefingOf((session) => {
    for (const round of [1, 2]) {
      const prompt = `You are the critic, and change nothing. Review draft ${round}.`;
      session.call('Agent', { description: `Round ${round}`, subagent_type: 'critic', model: 'opus', prompt });
      session.result('Rejected.');
    }
    return session;
  });
  expect(briefing).toMatch(/\(critic, opus\) \S+ You are the critic.*Review draft 2/);
  expect(briefing).not.toContain('Review draft 1');
});

test('the lines of a script stay apart', async () => {
  const briefing = await briefingOf((session) => session.bash('rm old.js\n./deploy \\\n  now', ''));
  expect(briefing).toContain('`rm old.js ↵ ./deploy now`');
});

test('a diff under several files says whose it is', async () => {
  const briefing = await briefingOf((session) => session.edit('a.js', 'x', 'y').edit('b.js', 'p', 'q'));
  expect(briefing).toMatch(/the last edit, in `b.js` \S+\s+```diff\s+-p/);
});

test("a reply that names the project's directory itself keeps it", async () => {
  const world = new World();
  const session = world.session().user('Where is it?');
  session.reply(`All of it is in ${world.cwd}/ now.`).save();
  expect(await world.text()).toContain(`${world.cwd}/ now.`);
});

test('a task that bun ran is not said to be run by npm', async () => {
  const briefing = await briefingOf((session) => session.bash('cd web; ls; bun run css:build', 'Done in 402ms.'));
  expect(briefing).toContain('`css:build` result unclear');
});

test('a look at CI says so if it came after the failures', async () => {
  const fail = (session) => session.bash('npm test', ' Tests  1 failed (1)', true);
  const look = (session) => session.bash('gh pr checks 7', 'test\tpass\t1m');
  expect(await briefingOf((session) => look(fail(session)))).toContain('later than every failure');
  expect(await briefingOf((session) => fail(look(session)))).not.toContain('later than every failure');
});

test('in the last turn, a file that was written whole is not called edited', async () => {
  const world = new World();
  const session = world.session().user('Add tax.').write('tax.js', 'rate = 8\n').edit('tax.js', '8', '10');
  session.write('cart.js', 'total = 0\n').remark('Now the cart.').edit('cart.js', '0', '1').save();
  expect(await world.text()).toMatch(/- Wrote `tax\.js`, `cart\.js`[\s\S]*Now the cart\.\n {2}- Edited `cart\.js`/);
});
