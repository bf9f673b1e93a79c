// A suggested command works as it is printed.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { World } from '../../support/world.mjs';

/** The words of each command in the output, as git's shell reads them. */
function commandsIn(output) {
  return [...output.matchAll(/(?:^ {2}|`)tsuzuki (.*?)`?$/gm)].map(([, line]) =>
    execFileSync('git', ['-c', `alias.words=!printf '%s\\0' ${line}`, 'words'], { encoding: 'utf8' })
      .split('\0')
      .slice(0, -1),
  );
}

async function follow(world, ...argv) {
  const [command] = commandsIn(await world.text(...argv));
  return world.text(...command);
}

test.each(['Tax', '税の 丸め', `Ann's "cart" $(echo x) $HOME!`, '-Vue over React', 'Use `npm ci`', 'long '.repeat(80)])(
  'the decision "%s" is confirmed by the command that its writing suggests',
  async (heading) => {
    const world = new World();
    await world.remember('## Older\n\nStays open.', 'write', 'decisions');
    await follow(world, 'memory', 'append', 'decisions', '--text', `## ${heading}\n\nDown.`);
    const { sections } = await world.json('memory', 'read', 'decisions', '--view', 'outline');
    expect(sections.map(({ status }) => status)).toEqual(['proposed', 'confirmed']);
  },
);

test('the command names the document and the project, and the section just written comes first', async () => {
  const world = new World();
  const project = join(world.home, 'my blog');
  world.write(join(project, 'README.md'), '');
  const proposed = (heading) => `## ${heading}\n\nStatus: proposed\n\n`;
  await world.remember([...'1234567'].map(proposed).join(''), 'write', 'notes', '--project', project);
  const output = await world.text(
    'memory',
    'append',
    'notes',
    '--section',
    '1',
    '--text',
    'More.',
    '--project',
    project,
  );
  expect(output).toContain('Proposed, not confirmed: 7.');
  expect(commandsIn(output)).toEqual(
    [...'17654'].map((heading) => ['memory', 'confirm', 'notes', '--section', heading, '--project', project]),
  );
});

test.each([
  ['repeats', '## Tax\n\nUp.\n\n## Tax\n\nDown.'],
  ['holds a secret', `## Use ghp_${'aB3d'.repeat(9)} now\n\nYes.`],
])('no command is suggested for a heading that %s', async (_, text) => {
  const output = await new World().text('memory', 'write', 'decisions', '--text', text);
  expect(output).toContain('tsuzuki serve');
  expect(output).not.toMatch(/--section|ghp_/);
});

test('a list, an outline, a history and the journal each lead on to something real', async () => {
  const world = new World();
  for (const rate of [8, 10])
    await world.remember(`# Shop\n\n## Ann's tax\n\n${rate}%\n\n## Post\n\nFree.`, 'write', 'spec');
  for (const scope of [[], ['--all']]) expect(await follow(world, 'memory', 'list', ...scope)).toContain("Ann's tax");
  expect(await follow(world, 'memory', 'read', 'spec', '--view', 'outline')).toMatch(/^## Ann's tax\n\n10%\n+$/);
  await follow(world, 'memory', 'history', 'spec');
  expect(await world.text('memory', 'read', 'spec')).toContain('8%');
  const { path } = world.session().user('Fix the total.').edit('cart.js', 'a', 'b').reply('Fixed.').save();
  await world.hook('SessionEnd', { transcript_path: path });
  expect(await follow(world, 'memory', 'read', 'journal')).toContain('Fix the total.');
});
