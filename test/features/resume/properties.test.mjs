import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { awkwardText, play, SEEDED, turns } from '../../support/arbitrary.mjs';
import { refsIn, World } from '../../support/world.mjs';

const language = fc.constantFrom('en', 'ja');
const OUR_NODES = ['root', 'heading', 'paragraph', 'list', 'listItem', 'text', 'inlineCode', 'code', 'strong'];
const OUR_HEADINGS = /^(?:Where it stopped|The thread|State now|Memory)/;

function nodesOf(node) {
  return [node, ...(node.children ?? []).flatMap(nodesOf)];
}

function cutSession(world, played, text) {
  const session = play(world.session({ id: 'aaaaaaaa-1', branch: text }), played).raw({
    type: 'ai-title',
    aiTitle: text,
  });
  session.user(text).agent(text, text, (agent) => agent.remark(text).call('Bash', { command: text }));
  return session.beginEdit('src/cart.js', 'old', text).save();
}

test('output fits any budget', async () => {
  const world = new World();
  const property = fc.asyncProperty(
    turns,
    awkwardText,
    fc.integer({ min: 500, max: 5000 }),
    language,
    async (played, text, budget, lang) => {
      cutSession(world, played, text);
      for (const mode of [[], ['--list']]) {
        const output = await world.text(...mode, '--budget', String(budget), '--lang', lang);
        expect(Buffer.byteLength(output)).toBeLessThanOrEqual(budget);
        expect(output).toContain('aaaaaaaa');
      }
    },
  );
  await fc.assert(property, SEEDED);
});

test('no text escapes its quote, or reaches the terminal as a control sequence', async () => {
  const world = new World();
  const property = fc.asyncProperty(turns, awkwardText, async (played, text) => {
    const { path } = cutSession(world, played, text);
    world.write(path.replace(/aaaaaaaa-1\.jsonl$/, 'memory/MEMORY.md'), text);
    const output = await world.text();
    const nodes = nodesOf(fromMarkdown(output));
    expect(nodes.filter(({ type }) => !OUR_NODES.includes(type))).toEqual([]);
    const [title, ...headings] = nodes.filter(({ type }) => type === 'heading');
    expect(title.depth).toBe(1);
    for (const { children } of headings) expect(children[0].value).toMatch(OUR_HEADINGS);
    // Only the user's own messages are marked as theirs.
    const marks = nodes.filter(({ type }) => type === 'strong').map(({ children }) => children[0].value);
    expect(marks).toEqual((await world.json()).requests.map(() => 'User'));
    expect(output.replace(/[\n\t]/g, '')).not.toMatch(/[\p{Cc}\p{Cs}\u202e\u2028]/u);
  });
  await fc.assert(property, SEEDED);
});

test('every ref resolves, also after the file has grown', async () => {
  const world = new World();
  const property = fc.asyncProperty(turns, awkwardText, async (played, text) => {
    const session = cutSession(world, played, text);
    const refs = refsIn(await world.text());
    const shown = await Promise.all(refs.map((ref) => world.text('show', ref)));
    session.user('Go on.').reply('Done.').save();
    for (const [index, ref] of refs.entries()) expect(await world.text('show', ref)).toBe(shown[index]);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 15 });
});
