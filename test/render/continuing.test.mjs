// What a reader needs in order to go on, beyond the bare facts.
import { expect, test } from 'vitest';
import { World } from '../support/world.mjs';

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
  expect(briefing).toMatch(/## The user's words[^#]*\(refusing Bash\) use pnpm/);
});

test('what commands printed since the last edit is shown, redacted', async () => {
  const briefing = await briefingOf((session) =>
    session
      .bash('cat old.log', 'USED')
      .edit('a.js', 'x', 'y')
      .bash('env', `PORT=81\nKEY=ghp_${'a1'.repeat(18)}`),
  );
  expect(briefing).toMatch(/PORT=81\s+KEY=\[redacted\]/);
  expect(briefing).not.toContain('USED');
});

test('a finding from earlier in the turn is kept, and mere announcements are not', async () => {
  const briefing = await briefingOf((session) => {
    session.remark(FINDING).bulk(100_000);
    for (let step = 1; step <= 6; step++) session.remark(`Now step ${step}.`).edit('a.js', 'x', 'y');
    return session;
  });
  expect(briefing).toContain(FINDING.trim());
  expect(briefing.match(/Now step \d/g)).toEqual(['Now step 4', 'Now step 5', 'Now step 6']);
});

test('open tasks come with those marked done, which a cancelled one is not', async () => {
  const briefing = await briefingOf((session) =>
    session.todos({ Total: 'completed', Coupons: 'cancelled', Tax: 'pending' }),
  );
  expect(briefing).toMatch(/Pending: Tax.*\n- Marked done: Total\n/);
});

test('edits that no test followed are said to be untested', async () => {
  const edited = (session) => session.edit('a.js', 'x', 'y');
  expect(await briefingOf(edited)).toContain('ran no known test runner');
  expect(await briefingOf((session) => edited(session).bash('npm test', '1 passed'))).not.toContain('ran no known');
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

test('an earlier turn that edited files is known by its report, and a mere answer is not', async () => {
  const briefing = await briefingOf((session) => {
    session
      .edit('a.js', 'x', 'y')
      .reply('The total now counts quantity.')
      .user('Why was it wrong before?')
      .reply('It was a typo.');
    return session.user('Now add the tax to it.').remark('One.').remark('Two.').reply('Three.');
  });
  expect(briefing).toContain('(before the last request) The total now counts quantity.');
  expect(briefing).not.toContain('typo');
});

test('the last edit is shown as a diff', async () => {
  const briefing = await briefingOf((session) =>
    session.edit('a.js', 'first', 'second').edit('ci.yml', 'lenient', 'strict'),
  );
  expect(briefing).toMatch(/-lenient\s+\+strict/);
  expect(briefing).not.toContain('second');
});

test('a ticket that a request names is quoted while the work is unfinished', async () => {
  const work = (session) =>
    session
      .reply('Done.')
      .user('＃１１３ を直して')
      .bash('gh issue view 7', 'OTHER')
      .bash('gh issue view 113', 'Tax is rounded up.')
      .edit('a.js', 'x', 'y');
  const briefing = await briefingOf(work);
  expect(briefing).toMatch(/named, as read by `gh issue view 113` \S+ Tax is rounded up\./);
  expect(briefing).not.toContain('OTHER');
  expect(await briefingOf((session) => work(session).reply('Fixed.'))).not.toContain('rounded up');
});
