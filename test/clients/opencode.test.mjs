import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import { describe, expect, test } from 'vitest';
import { Server } from '../support/server.mjs';
import { HOUR, ROOT, refsIn, World } from '../support/world.mjs';

const SHOP = '/home/dev/shop-api';
const FIXTURES = join(ROOT, 'fixtures');
const RECORDED = Date.UTC(2026, 11, 26, 9);
const said = ({ requests }) => requests.map(({ text }) => text);

/** A home with the recorded database, in which a session's title names its scenario. */
class Upgraded extends World {
  constructor() {
    super();
    this.data = join(this.home, '.local', 'share', 'opencode');
    this.now = RECORDED + 24 * HOUR;
    cpSync(join(FIXTURES, 'opencode-2'), this.data, { recursive: true });
  }

  withDatabase(use) {
    const database = new sqlite.Database(join(this.data, 'opencode.db'));
    try {
      return use(database);
    } finally {
      database.close();
    }
  }

  alter(sql) {
    this.withDatabase((database) => database.exec(sql));
    return this;
  }

  idOf(title) {
    const sql = 'SELECT id FROM session_v2 WHERE title = ?1 UNION SELECT id FROM session WHERE title = ?1';
    return this.withDatabase((database) => database.get(sql, [title]).id);
  }

  facts(title) {
    return this.json('--session', this.idOf(title));
  }

  async listed() {
    return (await this.json('--list', '--all', '--limit', '99')).sessions;
  }

  async hits(...argv) {
    return (await this.run('search', ...argv, '--all', '--json').then(({ out }) => JSON.parse(out || '{}'))).hits ?? [];
  }
}

describe('version 2', () => {
  test.each([
    ['finished', 'completed', 'finished', ['カートの合計を直して。コミットはしないで。'], []],
    ['killed', 'interrupted', 'during a tool call', ['Migrate the orders.', 'Skip the old ones.'], ['shell']],
    ['killedagent', 'interrupted', 'subagents', ['Audit the stock.'], ['subagent']],
    ['esc', 'interrupted', 'stopped by the user', ['Run the slow build.'], ['shell']],
    ['escearly', 'interrupted', 'stopped by the user', ['Think about it.'], []],
    ['error', 'error_cascade', 'credit balance', ['Add invoices.'], []],
    ['retry', 'error_cascade', 'overloaded', ['Add refunds.'], []],
    ['limit', 'abandoned', 'no reply', ['Add receipts.'], []],
    ['question', 'interrupted', 'question', ['Round the tax.', 'Down', 'Round the fee.'], ['question']],
    ['dismissed', 'interrupted', 'refused', ['Round the tip.'], ['question']],
    ['refused', 'interrupted', 'refused', ['Clean up.', 'Keep the build folder.'], ['shell']],
    ['undo', 'completed', 'finished', ['Keep the coupon field.'], []],
    ['steered', 'completed', 'finished', ['Add shipping.', 'Use yen.', 'Then add tracking.'], []],
    ['scheduled', 'completed', 'finished', ['Watch the build.'], []],
    ['goal', 'interrupted', 'during a tool call', ['Make every test pass & keep <b> tags.'], ['shell']],
    ['plan', 'completed', 'finished', ['Sketch the API.'], []],
    ['fork', 'completed', 'finished', ['Add stock counts.', 'Now the report.'], []],
  ])('%s ends %s', async (title, reason, detail, requests, open) => {
    const facts = await new Upgraded().facts(title);
    expect(facts.ending).toEqual({ reason, detail: expect.stringContaining(detail) });
    expect([said(facts), facts.skippedLines]).toEqual([requests, 0]);
    expect([...new Set(facts.openCalls.map(({ name }) => name))]).toEqual(open);
  });

  test('a steered message, a queued one and one that never arrived are told apart', async () => {
    const world = new Upgraded();
    const briefing = (title) => world.text('--session', world.idOf(title));
    expect((await briefing('steered')).match(/\(mid-turn\).*/g)).toEqual(['(mid-turn) Use yen.']);
    expect(await briefing('killed')).toContain('(never delivered) Skip the old ones.');
  });

  test('files are those of edits, patches, commands and subagents, wherever the session stood', async () => {
    const world = new Upgraded();
    const changed = async (title) => (await world.facts(title)).files.changed.map((path) => path.replace(SHOP, ''));
    expect(await changed('finished')).toEqual(['/src/cart.js', '/src/tax.js', '/src/made.txt']);
    expect(await changed('patch')).toEqual(['/src/fee.js']);
    expect(await changed('subagents')).toEqual(['/audit.md']);
    expect(await changed('misc')).toEqual(['/src/moved.txt']);
    expect(await changed('undo')).toEqual([]);
  });

  test('failures, tasks, summaries and subagents are read', async () => {
    const world = new Upgraded();
    const failures = async (title) => (await world.facts(title)).failures.map(({ text }) => text).join('\n');
    expect(await failures('finished')).toContain("cannot access 'missing.txt'");
    expect(await failures('background')).toMatch(/^broken\s+Exited with code 3$/);
    expect((await world.facts('todos')).openTasks).toMatchObject([
      { subject: 'Validate codes', status: 'in_progress' },
    ]);
    expect((await world.facts('compaction')).compactSummary.text).toContain('the report is next');
    expect((await world.facts('subagents')).agents).toMatchObject([
      {
        description: 'Price audit',
        state: 'completed',
        prompt: 'Check the prices.',
        result: 'Prices are rounded once.',
      },
      { description: 'Order audit', state: 'completed', prompt: 'Check the orders.', result: 'Orders are fine.' },
    ]);
    expect((await world.facts('killedagent')).agents).toMatchObject([
      { description: 'Stock audit', state: 'interrupted', prompt: 'Check the stock.' },
    ]);
  });

  test.each([
    ['finished', 'src/cart.js', 'export const total = 1;\nexport const tax = 0;\n'],
    ['subagents', 'audit.md', 'ok\n'],
    ['patch', 'src/fee.js', 'export const fee = 5;\n'],
    ['upgraded', 'stock.sql', 'create table goods;\n'],
  ])('%s gives back %s', async (title, file, content) => {
    const world = new Upgraded();
    expect(await world.text('recover', file, '--session', world.idOf(title))).toBe(content);
  });

  test("search takes the same texts for the user's as the briefing does", async () => {
    const world = new Upgraded();
    for (const title of ['goal', 'refused', 'question', 'killed', 'steered']) {
      for (const { text, ref } of (await world.facts(title)).requests) {
        const hits = await world.hits(text.split(' &')[0], '--role', 'user');
        expect(hits.map((hit) => hit.ref)).toContain(ref);
      }
    }
    for (const text of ['deploy finished', 'closes at six', 'build ended', 'Rust'])
      expect(await world.hits(text, '--role', 'user')).toEqual([]);
  });

  test('usage counts a response once, in a fork and after an upgrade too', async () => {
    // The viewer runs on the real clock, so the recording is moved to yesterday.
    const shift = Date.now() - RECORDED - 24 * HOUR;
    const kept = "('upgraded', 'compaction', 'fork')";
    const world = new Upgraded().alter(
      `UPDATE session_message SET data = json_set(data, '$.time.created', (data ->> '$.time.created') + ${shift}), time_created = 0;
       DELETE FROM session_message WHERE session_id NOT IN (SELECT id FROM session_v2 WHERE title IN ${kept}
         OR parent_id IN (SELECT id FROM session_v2 WHERE title IN ${kept}));
       UPDATE session_v2 SET time_updated = iif(title IN ${kept}, time_updated + ${shift}, 0);
       DELETE FROM message WHERE session_id NOT IN (SELECT session_id FROM session_message);
       UPDATE session SET time_updated = 0`,
    );
    const { body } = await (await Server.start(world)).open('/usage');
    const cells = /<tr><th scope="row">scripted<\/th>(.*?)<\/tr>/.exec(body)[1].match(/[\d,]+/g);
    // Seven steps and a subagent's one before the upgrade, and one after; two steps and a summary before the fork.
    expect(cells.slice(0, 3)).toEqual(['12', '240,000', '600']);
  });

  test('every ref resolves, and the archive gives the same', async () => {
    const world = new Upgraded();
    const ids = ['finished', 'upgraded', 'subagents', 'killed', 'undo', 'misc', 'limit'].map((title) =>
      world.idOf(title),
    );
    const briefings = async () => {
      const texts = [];
      for (const id of ids) texts.push(await world.text('--session', id));
      return texts;
    };
    const before = await briefings();
    for (const ref of new Set(refsIn(before.join('')))) expect(await world.text('show', ref)).toContain('```');
    await world.text('archive', '--all');
    rmSync(world.data, { recursive: true });
    expect(await briefings()).toEqual(before);
  }, 60_000);

  test('the calling session is left out, also when a subagent of it calls', async () => {
    const world = new Upgraded();
    const all = (await world.listed()).map(({ id }) => id);
    for (const caller of ['subagents', 'Price audit']) {
      Object.assign(world.env, { OPENCODE: '1', OPENCODE_SESSION_ID: world.idOf(caller) });
      expect((await world.listed()).map(({ id }) => id)).toEqual(all.filter((id) => id !== world.idOf('subagents')));
    }
  });

  test("rows of session_part stand in for a step's content", async () => {
    const world = new Upgraded().alter(
      `INSERT INTO session_part SELECT id, session_id, 0, 'text', NULL, 0, 0, '{"type":"text","text":"From a part."}'
       FROM session_message WHERE data LIKE '%Sketched.%'`,
    );
    expect((await world.facts('plan')).replies).toMatchObject([{ text: 'From a part.' }]);
  });

  test('a damaged row is counted, and a message of a new type changes nothing', async () => {
    const world = new Upgraded().alter(
      `UPDATE session_message SET data = '{"torn' WHERE data LIKE '%Counts added.%';
       UPDATE session_message SET type = 'reminder' WHERE data LIKE '%Now the report.%'`,
    );
    expect(await world.facts('compaction')).toMatchObject({
      skippedLines: 1,
      requests: [{ text: 'Add stock counts.' }],
    });
  });
});

describe('an upgrade from version 1', () => {
  test('each session counts once, from the version that used it last', async () => {
    const world = new Upgraded();
    const ids = (await world.listed()).map(({ id }) => id);
    expect([ids.length, new Set(ids).size]).toEqual([26, 26]);
    expect(said(await world.facts('downgraded'))).toEqual(['List the suppliers.', 'Sort the suppliers.']);
    expect(said(await world.facts('old only'))).toEqual(['Count the pallets.']);
    expect(await world.facts('upgraded')).toMatchObject({
      requests: [{ text: 'Rename the stock table.' }, { text: 'Now rename the index.' }],
      openTasks: [{ subject: 'Rename the index' }],
      agents: [{ description: 'Name audit', result: 'Names are fine.' }],
      files: { changed: [`${SHOP}/stock.sql`, `${SHOP}/old.txt`] },
    });
    expect(await world.hits('Rename the stock table')).toHaveLength(1);
  });

  test('an archive that 0.1.0 wrote still opens', async () => {
    const world = new World();
    cpSync(join(FIXTURES, 'opencode-archive'), join(world.home, '.tsuzuki', 'archive'), { recursive: true });
    expect(await world.json('--all')).toMatchObject({
      session: { client: 'opencode' },
      requests: [{ text: expect.stringContaining('Use two subagents') }],
      agents: [{ state: 'completed', result: 'total() now multiplies by qty.' }, { state: 'interrupted' }],
    });
  });
});

describe('a database of an unknown version', () => {
  test.each([
    ['table session_v3', 'CREATE TABLE session_v3 (id text)'],
    ['table thread', 'CREATE TABLE thread (id text, parent_id text, directory text, title text)'],
    ['no column session_message.data', 'ALTER TABLE session_message RENAME data TO body'],
    ['version 3.0.1', "UPDATE session_v2 SET version = '3.0.1' WHERE title = 'plan'"],
    ['session_message without session_v2', 'PRAGMA foreign_keys = OFF; DROP TABLE session_v2'],
  ])('is known by "%s", and gives no old answer', async (evidence, sql) => {
    const { code, out, err } = await new Upgraded().alter(sql).run('--all');
    expect([code, out, err.split('Update tsuzuki').length]).toEqual([1, '', 2]);
    expect(err).toContain(`opencode.db is from a version of OpenCode that this tsuzuki cannot read (${evidence})`);
  });

  test("hides OpenCode's older stores and archived copies, and no other client", async () => {
    const world = new Upgraded().alter('CREATE TABLE session_v3 (id text)');
    cpSync(join(FIXTURES, 'other-clients', 'opencode-legacy-completed', 'opencode'), world.data, { recursive: true });
    cpSync(join(FIXTURES, 'opencode-archive'), join(world.home, '.tsuzuki', 'archive'), { recursive: true });
    world.session({ cwd: SHOP }).user('Add a coupon field.').save();
    const { code, out, err } = await world.run('--list', '--all', '--json', '--lang', 'ja');
    expect([code, JSON.parse(out).sessions.map(({ client }) => client)]).toEqual([0, ['claude-code']]);
    expect(err).toMatch(/^tsuzuki: .*未対応のバージョン.*session_v3.*\n$/);
    expect((await world.run('doctor')).out).toMatch(/## Problems[\s\S]*session_v3/);
  });
});
