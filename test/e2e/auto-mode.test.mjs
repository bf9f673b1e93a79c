import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { commitAll } from './checkout.mjs';
import { call } from './rig/api.mjs';
import { bash, report, skillCommand } from './rig/claude-code.mjs';
import { newMachine } from './rig/machine.mjs';
import { claudeUntil } from './rig/terminal.mjs';

const MODULES = ['cart', 'orders', 'users', 'stock'];
const GOAL = 'Audit every module.';

const agent = (description, prompt) => ['Agent', { description, subagent_type: 'general-purpose', prompt }];
const reportsOf = (...names) => names.map((name) => `FINDING-${name}`);
const states = ({ agents }) => Object.fromEntries(agents.map(({ description, state }) => [description, state]));

/** Scripts the main conversation, and subagents that report at once unless their module is `stuck`. */
function scriptAudits(api, stuck, ...steps) {
  const started = new Set();
  api.script(...steps);
  const main = api.answer;
  api.answer = (request) => {
    const name = request.hasTools && /AUDIT-(\w+)/.exec(request.first)?.[1];
    if (!name) return main(request);
    if (started.has(name)) return { text: 'Reported.' };
    started.add(name);
    if (stuck.includes(name)) return bash(`sleep 600 # ${name}`);
    return report(request, `FINDING-${name}`);
  };
  return started;
}

// The sandbox needs Linux's namespaces.
describe.runIf(process.platform === 'linux')('Claude Code in a terminal, where it starts in auto mode', () => {
  const pipelines = {
    'the Agent tool': { calls: MODULES.map((name) => agent(`Audit ${name}`, `AUDIT-${name}`)) },
    'a workflow': call('Workflow', {
      script: `export const meta = { name: 'audit', description: 'Audit each module' };
        const modules = ${JSON.stringify(MODULES)};
        return await pipeline(modules, (name) => agent('AUDIT-' + name, { label: 'Audit ' + name }));`,
    }),
  };

  test.for(Object.keys(pipelines))(
    'of subagents from %s, killed midway, only the unfinished run again',
    async (kind) => {
      const { api, box, tsuzuki, json } = await newMachine();
      await tsuzuki('install');
      scriptAudits(api, ['orders', 'stock'], pipelines[kind]);
      await claudeUntil(box, GOAL, ...reportsOf('cart', 'users'), '600 # orders"', '600 # stock"');
      const killed = await json();
      expect([killed.ending.reason, states(killed)]).toEqual([
        'interrupted',
        {
          'Audit cart': 'completed',
          'Audit users': 'completed',
          'Audit orders': 'interrupted',
          'Audit stock': 'interrupted',
        },
      ]);
      expect(box.files('.claude/projects', '.jsonl').join('')).toContain('"permissionMode":"auto"');

      // The model follows the skill: it saves the packets, and launches one agent for each.
      const out = join(box.home, 'packets');
      const savePackets = (request) => {
        const [, agents] = /`tsuzuki( agents .*--retry) --out DIR`/.exec(request.last);
        return bash(skillCommand(request).replace(/ --exclude.*/, `${agents} --out ${out}`));
      };
      const relaunch = () => ({
        calls: box.files('packets', '.retry.md').map((packet) => agent(/Audit \w+/.exec(packet)[0], packet)),
      });
      const ran = scriptAudits(api, [], (request) => bash(skillCommand(request)), savePackets, relaunch);
      await claudeUntil(box, '/continue-work', ...reportsOf('orders', 'stock'));
      expect([...ran].sort()).toEqual(['orders', 'stock']);
      expect(
        box
          .files('packets', '.result.md')
          .join()
          .match(/FINDING-\w+/g)
          .sort(),
      ).toEqual(['FINDING-cart', 'FINDING-users']);

      const retried = await json('agents');
      expect(states(retried)).toEqual({ 'Audit orders': 'completed', 'Audit stock': 'completed' });
      expect(retried.agents.map(({ result }) => result).join()).toMatch(
        /FINDING-(orders|stock).*FINDING-(orders|stock)/s,
      );
      expect((await json('agents', '--retry')).agents).toEqual([]);
    },
  );

  test('what a script did to files is briefed, makes a check stale, and can be recovered', async () => {
    const { api, box, tsuzuki, json } = await newMachine();
    const path = (name) => join(box.cwd, name);
    const before = {
      'plain.js': 'a\nb\n',
      'bare.js': 'a\nb',
      'bare.txt': 'a\nb',
      'dos.txt': 'a\r\nb\r\n',
      'old.js': 'a\n',
      'stale.js': 'a\n',
    };
    for (const [name, content] of Object.entries(before)) box.write(path(name), content);
    box.write(path('cart.test.js'), "require('node:test')('adds up', () => {});\n");
    box.write(path('fix.sh'), "sed -i s/b/c/ plain.js bare.js; printf 'x\\ny' > new.js; rm old.js\n");
    // The client gives hunks for five files, and only names the rest.
    const parts = [1, 2, 3, 4, 5, 6].map((number) => `part${number}.js`);
    box.write(path('split.sh'), `for name in ${parts.join(' ')}; do echo part > $name; done; rm stale.js\n`);
    commitAll(box.cwd, 'Start');
    const edited = ['bare.js', 'plain.js', 'bare.txt', 'dos.txt'];
    // The client has two kinds of diff. The first command's does not mark a missing line break.
    const inline = bash("sed -i s/b/c/ bare.txt dos.txt; printf 'x\\ny' > new.txt");
    const reads = { calls: edited.map((name) => ['Read', { file_path: path(name) }]) };
    api.script(reads, inline, bash('node --test'), bash('sh fix.sh'), bash('sh split.sh'), { text: 'All changed.' });
    await claudeUntil(box, 'Tidy up.', 'All changed.');

    const { files, checks } = await json();
    const removed = ['old.js', 'stale.js'];
    const changed = [...edited, 'new.js', 'new.txt', ...parts, ...removed].map(path).sort();
    expect([files.changed.sort(), files.removed.sort()]).toEqual([changed, removed.map(path)]);
    expect(checks[0].editedSince).toEqual(expect.arrayContaining(changed.filter((file) => file.endsWith('.js'))));
    expect(await tsuzuki()).not.toContain('Drift');
    for (const name of edited) {
      const content = readFileSync(path(name), 'utf8');
      rmSync(path(name));
      expect.soft(await tsuzuki('recover', name), name).toBe(content);
    }
  });
});
