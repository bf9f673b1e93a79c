import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, exported, step, text, user } from '../../clients/opencode/support.mjs';
import { unpacked } from '../../support/exports.mjs';
import { rollout, tool, turn } from '../../support/rollout.mjs';
import { overStdio, Server } from '../../support/server.mjs';
import { refsIn, World } from '../../support/world.mjs';

const VALUE = 'Mock7Tulip42Vx9q';

async function exportOf(world, ...options) {
  return unpacked((await world.json('export', '--out', join(world.home, 'work.tsuzuki'), ...options)).path);
}

/** The briefing in both forms, every record that it points to, and the export. */
async function allOf(world) {
  const briefing = await world.text();
  const texts = [briefing, await world.text('--json'), await exportOf(world)];
  for (const ref of refsIn(briefing)) texts.push(await world.text('show', ref));
  return texts.join('\n');
}

function running(command, output, failed) {
  const world = new World();
  world.session().user('Connect.').bash(command, output, failed).call('Bash', { command: 'make' }).save();
  return world;
}

describe('a value that is redacted once', () => {
  test('is hidden before and after its label, and in an agent', async () => {
    const world = new World();
    const session = world.session().user(`Try ${VALUE} first.`);
    session.agent('Audit', 'Audit it.', (agent) => agent.reply(`It takes ${VALUE}.`)).notify();
    session.reply(`I set DB_PASSWORD=${VALUE} there.`).save();
    expect(await world.text('--no-redact')).toContain(`Try ${VALUE} first`);
    expect(await world.text()).toMatch(/Try \\?\[redacted\\?\] first/);
    expect(await world.text('show', session.shortId, '--view', 'full')).not.toContain(VALUE);
    expect((await world.text()) + (await world.text('--json')) + (await exportOf(world))).not.toContain(VALUE);
  });

  test.each([
    ['in a URL', encodeURIComponent],
    ['in a form', (value) => String(new URLSearchParams({ q: value }))],
    ['in JSON within JSON', (value) => JSON.stringify(JSON.stringify(value))],
    [
      'for a shell',
      (value) => value.replace(/[&/@\\]/g, (sign) => (sign === '&' || sign === '\\' ? `\\${sign}` : sign)),
    ],
    ['with its end cut off', (value) => `${value.slice(0, 12)}…`],
    ['with its beginning cut off', (value) => `...${value.slice(3)}`],
  ])('is hidden when written %s', async (_, write) => {
    const value = 'Mock7Tulip&4/2@V\\x9q';
    const world = new World();
    world
      .session()
      .user('Connect.')
      .bash('printenv DB_PASSWORD', value)
      .reply(`Sent ${write(value)} on.`)
      .save();
    expect(await allOf(world)).not.toContain('Tulip');
  });

  test('is hidden in a request, if only an output that is printed after it has the label', async () => {
    const world = new World();
    const session = world.session().user(`Try ${VALUE} first.`);
    session.bash('./describe', `DB_PASSWORD=${VALUE}`).save();
    expect(await world.text('--no-redact')).toContain(`DB_PASSWORD=${VALUE}`);
    const viewer = (await (await Server.start(world)).open('/session', { id: session.id })).body;
    for (const shown of [await world.text(), viewer]) {
      expect(shown).toContain('Try ');
      expect(shown).not.toContain(VALUE);
    }
  });

  test('is hidden when the command that stored it is not shown', async () => {
    const world = new World();
    const session = world.session().user('Set it up.').bash(`export DB_PASSWORD=${VALUE}`, '').reply('Done.');
    session.user('Go on.').reply(`Connected with ${VALUE}.`).save();
    expect(await allOf(world)).not.toContain(VALUE);
  });

  test('is hidden where the cut of a long line falls in it', async () => {
    const world = new World();
    const session = world.session().user(`DB_PASSWORD=${VALUE}`);
    session.bash('./deploy.sh', `Exit code 1\nerror: ${'x '.repeat(491)}${VALUE} refused`, true).save();
    expect(await world.text('--json')).not.toContain('Mock7');
  });

  test.each(['postgres', 'hunter2', '12345678', 'in_progress'])('stays elsewhere if it is %s', async (value) => {
    const world = new World();
    world.session().user(`DB_PASSWORD=${value}`).reply(`We use ${value} here.`).save();
    expect(await world.text('--json')).toContain(`We use ${value} here.`);
    expect(await exportOf(world)).toContain(`We use ${value} here.`);
  });

  test("stays if it is the session's id, which paths and refs need", async () => {
    const world = new World();
    const session = world.session();
    session.user('Look.').bash('env', `SESSION_TOKEN=${session.id}`).reply(`See ${session.id}/notes.`).save();
    expect((await world.json()).session.id).toBe(session.id);
    expect(await exportOf(world)).toContain(`See ${session.id}/notes.`);
  });

  test('is put back when a document of memory is written as it was read', async () => {
    const world = new World();
    const notes = `Log in with ${VALUE}.\n\nDB_PASSWORD=${VALUE}\n`;
    const path = await world.remember(notes, 'write', 'notes');
    const shown = await world.text('memory', 'read', 'notes');
    expect(shown).not.toContain(VALUE);
    await world.remember(`${shown}More.\n`, 'write', 'notes');
    expect(readFileSync(path, 'utf8')).toContain(`${notes}More.`);
  });

  test('keeps a changed file that holds it out of an export', async () => {
    const world = new World().repository({ 'old.js': 'start();\n'.repeat(9), 'b.js': 'one\n' });
    world.session().user('Connect.').bash('cat .env', `DB_PASSWORD=${VALUE}`).reply('Done.').save();
    world.git('mv', 'old.js', 'a.js');
    world.write('a.js', `${'start();\n'.repeat(9)}connect('${VALUE}');\n`);
    world.write('b.js', 'two\n');
    const { path, changes } = await world.json('export', '--with-changes');
    expect(changes).toMatchObject({
      files: ['b.js'],
      leftOut: [
        { path: 'a.js', why: 'secret' },
        { path: 'old.js', why: 'renamed' },
      ],
    });
    expect(unpacked(path)).not.toContain(VALUE);
  });
});

describe('what a command fetches', () => {
  test.each([
    ['gh auth token'],
    ['printenv DB_PASSWORD'],
    ['echo $API_KEY'],
    ['echo $STRIPE_KEY'],
    ['echo "Using $API_KEY now"', `Using ${VALUE} now`],
    ['echo "$(gh auth token)"'],
    ['$env:API_KEY', `${VALUE}\r\n`],
    ['aws secretsmanager get-secret-value --secret-id prod/db --query SecretString', `"${VALUE}"`],
    ['aws ssm get-parameter --name /prod/db/password --query Parameter.Value --output text'],
    ['gcloud secrets versions access latest --secret=stripe'],
    ['gcloud auth print-access-token'],
    ['az keyvault secret show --vault-name shop --name stripe --query value -o tsv'],
    ['op read op://dev/stripe/live'],
    ['pass show shop/db', `${VALUE}\nlogin: ann`],
    ['security find-generic-password -s shop -w'],
    ['vault kv get -field=value kv/shop'],
    ['cat config/master.key'],
    ['printenv AWS_SECRET_ACCESS_KEY', `/f${VALUE}/k`],
    ['docker exec app cat /run/secrets/db'],
    ["kubectl get secret db -o jsonpath='{.data.password}' | base64 -d"],
    ['heroku config:get SECRET_KEY_BASE -a shop'],
    ['heroku auth:token', ` ›   Warning: token will expire\n${VALUE}`],
    ['terraform output -raw db_password'],
    ['jq -r .token ~/.config/app.json'],
    ['grep ^DB_PASSWORD .env | cut -d= -f2'],
    ['cd app && printenv DB_PASSWORD || echo unset'],
    ['ls; printenv DB_PASSWORD; pwd', `a.js\n${VALUE}\n/srv`],
  ])('is secret: %s', async (command, output = VALUE) => {
    expect(await allOf(running(command, output))).not.toContain(VALUE);
  });

  test.each([
    ['printenv NODE_ENV', 'staging-eu1'],
    ['heroku config:get RELEASE_NAME -a token-shop', 'build-2041x'],
    ['env', 'RELEASE=build-2041x'],
    ['gh secret list', 'DEPLOY_KEY_2'],
    ['gh auth token', 'no oauth token found for github.com'],
    ['cat config/master.key', 'cat: config/master.key: No such file or directory', true],
    ['printenv API_KEY || echo absent-key1', 'absent-key1'],
    ['printenv API_KEY | sha1sum', '9f86d081884c7d65'],
    ['curl -H "Authorization: Bearer $(gh auth token)" example.com | jq -r .sha', '9f86d081884c7d65'],
    ['ls; cat config/master.key', 'package2.json'],
    ['kubectl get secret db -o jsonpath={.metadata.name}', 'shop-db-v2'],
  ])('is no secret: %s', async (command, output, failed) => {
    expect(await exportOf(running(command, output, failed))).toContain(JSON.stringify(output));
  });

  test('is hidden in its output alone, if it is a plain word', async () => {
    const world = new World();
    const session = world.session().user('Start postgres.').bash('printenv DB_PASSWORD', 'postgres\n');
    session.bash('printenv API_TOKEN', 'user').reply('Done.').save();
    const file = await exportOf(world);
    expect(file.match(/.{6}postgres/g)).toEqual(['Start postgres']);
    expect(file).not.toContain('"content":"user"');
    expect(file).toContain('"role":"user"');
  });

  test('is secret when a key file is read', async () => {
    const world = new World();
    world.session().user('Look.').read('config/master.key', VALUE).reply(`It is ${VALUE}.`).save();
    expect(await allOf(world)).not.toContain(VALUE);
  });

  test('is secret in Codex', async () => {
    const world = new World();
    const output = `Wall time: 0.1 seconds\nProcess exited with code 0\nOutput:\n${VALUE}\n`;
    rollout(world, turn('Connect.', tool('exec_command', { cmd: 'gh auth token' }, output)));
    expect(await allOf(world)).not.toContain(VALUE);
  });

  test('is secret in OpenCode', async () => {
    const world = new World();
    const fetch = call('bash', { command: 'gh auth token' }, { content: [text(VALUE)] });
    exported(world, { directory: world.cwd, messages: [user('Connect.'), step({}, fetch, text(`Got ${VALUE}.`))] });
    expect(await world.text('--no-redact')).toContain(VALUE);
    expect(await allOf(world)).not.toContain(VALUE);
  });

  test('is hidden at every door, long after it was fetched', async () => {
    const world = new World();
    const session = world.session().user(`Connect as ${VALUE}.`);
    session.agent('Fetch', 'Fetch it.', (agent) => agent.bash('gh auth token', VALUE).reply('Got it.')).notify();
    session.bulk(300_000).reply(`Connected with ${VALUE}.`).user(`Retry with ${VALUE}.`);
    session.call('Bash', { command: `./login ${VALUE}` }).save();
    const [server, mcp] = [await Server.start(world), await overStdio(world)];
    const doors = {
      briefing: await allOf(world),
      list: await world.text('--list'),
      show: await world.text('show', session.shortId, '--view', 'full'),
      search: await world.text('search', 'with'),
      loose: await world.text('search', '--loose', 'connected', 'retry'),
      startup: await world.hook('SessionStart', { source: 'startup' }),
      mcp: await mcp.call('show', { target: session.shortId, view: 'full' }),
      viewer: (await server.open('/session', { id: session.id })).body,
      journal: readdirSync(join(world.home, '.tsuzuki'), { recursive: true })
        .filter((name) => /journal.*\.md$/.test(name))
        .map((name) => readFileSync(join(world.home, '.tsuzuki', name), 'utf8'))
        .join(),
    };
    for (const [door, shown] of Object.entries(doors)) {
      expect(shown, door).toContain('redacted');
      expect(shown, door).not.toContain(VALUE);
    }
    for (const lookup of [['search'], ['search', '--loose'], ['--query']]) {
      expect((await world.run(...lookup, VALUE)).code, lookup.join(' ')).toBe(1);
      expect((await world.run(...lookup, VALUE, '--no-redact')).code).toBe(0);
    }
  });
});
