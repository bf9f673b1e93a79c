// Each file operation of each writing command fails in turn, and what is left is checked.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { beforeEach, describe, expect, test } from 'vitest';
import { FAULTS, failing } from '../../support/faults.mjs';
import { skipCompiling } from '../../support/no-compiling.mjs';
import { World } from '../../support/world.mjs';

beforeEach(skipCompiling);

const DRAFT = /tsuzuki-draft/;
const STATE = /^\.tsuzuki\/state\//;

const entriesUnder = (folder) =>
  existsSync(folder)
    ? readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
        entry.isDirectory() ? entriesUnder(join(folder, entry.name)) : [join(folder, entry.name)],
      )
    : [];

function filesOf({ home }) {
  const contentOf = (path) => {
    if (path.endsWith('.gz')) return String(gunzipSync(readFileSync(path)));
    const text = readFileSync(path, 'latin1');
    // These hold the times of the files, which differ each time that they are laid out.
    return path.endsWith('session.json') ? JSON.stringify({ ...JSON.parse(text), stamps: undefined }) : text;
  };
  const files = entriesUnder(home).map((path) => [relative(home, path).replaceAll('\\', '/'), path]);
  return Object.fromEntries(
    files.filter(([name]) => !STATE.test(name)).map(([name, path]) => [name, DRAFT.test(name) ? '' : contentOf(path)]),
  );
}

const without = (pattern, files) => Object.fromEntries(Object.entries(files).filter(([name]) => !pattern.test(name)));

const memory =
  (input, ...argv) =>
  async (world) => {
    await world.remember('First.', 'write', 'notes');
    await world.remember('Second.', 'write', 'notes');
    await world.remember('Postgres.', 'append', 'decisions', '--section', 'Database');
    return { input, argv: ['memory', ...argv] };
  };

const archived = (change) => async (world) => {
  const session = world.session().user('Prices are whole yen.').reply('Noted.').save();
  await world.text('archive');
  return { argv: ['archive', ...(change(session, world) ?? [])] };
};

function settings(world) {
  world.write(join(world.config, 'settings.json'), '{ "model": "mine" }\n');
}

const COMMANDS = {
  'memory write, in a new store': async () => ({ input: 'First.', argv: ['memory', 'write', 'notes'] }),
  'memory write': memory('Third.', 'write', 'notes'),
  'memory append': memory('More.', 'append', 'notes'),
  'memory delete': memory('', 'delete', 'notes'),
  'memory confirm': memory('', 'confirm', 'decisions', '--section', 'Database'),
  'memory restore': memory('', 'restore', 'notes'),
  'memory purge': memory('', 'purge', 'notes'),
  async 'memory handoff'(world) {
    world.env.CLAUDE_CODE_SESSION_ID = world.session().user('Hello.').save().id;
    await world.remember('Next: tax', 'handoff');
    world.now += 1000;
    return { input: 'Next: docs', argv: ['memory', 'handoff'] };
  },
  async 'the journal hook'(world) {
    const session = world.session().user('Fix the total.').reply('Fixed.').save();
    const call = { session_id: session.id, transcript_path: session.path };
    await world.hook('SessionEnd', call);
    session.user('Now the tax.').reply('Done.').save();
    return { input: world.input, argv: ['hook'], neverFails: true };
  },
  'archive, of a transcript that grew': archived((session) => void session.user('And tax?').save()),
  'archive, of a transcript that began anew': archived(({ id }, world) => {
    world.session({ id }).user('Something else.').reply('Long. '.repeat(99)).save();
  }),
  'archive --forget': archived(({ id }) => ['--forget', id]),
  async 'agents --out'(world) {
    const session = world.session().user('Audit it.');
    session.call('Agent', { description: 'Audit orders', prompt: 'Audit the orders.' });
    session.save();
    return { argv: ['agents', '--out', 'packets'] };
  },
  async install(world) {
    settings(world);
    // Each run copies the whole program, so the faults share its operations out between them.
    return { argv: ['install'], isSlow: true };
  },
  async uninstall(world) {
    settings(world);
    await world.text('install');
    return { argv: ['uninstall'] };
  },
};

/** Lays the home out again as it is now. */
function checkpoint(world) {
  const copy = new World().home;
  cpSync(world.home, copy, { recursive: true, preserveTimestamps: true });
  return () => {
    rmSync(world.home, { recursive: true });
    cpSync(copy, world.home, { recursive: true, preserveTimestamps: true });
  };
}

function letLocksGoStale({ home }) {
  const state = join(home, '.tsuzuki', 'state');
  for (const name of existsSync(state) ? readdirSync(state, { recursive: true }) : [])
    utimesSync(join(state, name), 1, 1);
}

describe.each(Object.keys(FAULTS))('%s', (fault) => {
  test.each(Object.keys(COMMANDS))('%s leaves each file old or new, and can be run again', async (name) => {
    const world = new World();
    const { argv, input, neverFails, isSlow } = await COMMANDS[name](world);
    const run = () => Object.assign(world, { input }).run(...argv);
    const reset = checkpoint(world);
    reset();
    const before = filesOf(world);
    expect((await run()).code).toBe(0);
    const after = filesOf(world);
    expect(after).not.toEqual(before);

    const faults = Object.keys(FAULTS);
    const [first, step] = isSlow ? [faults.indexOf(fault) + 1, faults.length] : [1, 1];
    for (let nth = first; ; nth += step) {
      reset();
      const { result, failed } = await failing(nth, FAULTS[fault], run);
      if (!failed) return expect(nth).toBeGreaterThan(4);
      const all = filesOf(world);
      const left = without(DRAFT, all);
      const torn = Object.keys({ ...before, ...after, ...left }).filter(
        (file) => left[file] !== before[file] && left[file] !== after[file],
      );
      expect(torn, failed).toEqual([]);
      if (fault !== 'killed') {
        if (!failed.startsWith('rmSync')) expect(Object.keys(all), failed).toEqual(Object.keys(left));
        if (neverFails) expect(result.code, failed).toBe(0);
        else if (result.code === 0) expect(left, failed).toEqual(after);
        else expect(result.err, failed).toContain(FAULTS[fault].code);
      }
      if (!neverFails && Object.keys({ ...after, ...left }).every((file) => left[file] === after[file])) continue;
      letLocksGoStale(world);
      expect(await run(), failed).toMatchObject({ code: 0 });
      expect(without(DRAFT, filesOf(world)), failed).toEqual(after);
    }
  });
});

test.each(Object.keys(FAULTS))('%s: a move into the project loses nothing, and git sees none of it', async (fault) => {
  const world = new World().repository();
  await world.remember('First.', 'write', 'notes');
  world.configure({ memory: { location: 'project' } });
  const reset = checkpoint(world);
  world.input = 'Whole yen.';
  for (let nth = 1; ; nth++) {
    reset();
    const { failed } = await failing(nth, FAULTS[fault], () => world.run('memory', 'write', 'spec'));
    if (!failed) return expect(nth).toBeGreaterThan(4);
    expect(await world.text('memory', 'read', 'notes'), failed).toBe('First.\n');
    expect(world.git('status', '--porcelain', '-uall'), failed).not.toContain('memory');
  }
});
