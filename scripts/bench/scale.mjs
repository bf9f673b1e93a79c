import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Transcript } from '../../test/support/transcript.mjs';
import { generated, repeated } from './data.mjs';
import { LAUNCHER, report } from './measure.mjs';

const CWD = '/home/dev/shop';
/** Memory counts as flat if ten times the data takes at most this many times as much. */
const FLAT = 1.5;

export default function benchScale({ scratch, generator, real, meter }) {
  const data = join(scratch, 'data');
  const projects = join(data, 'projects');
  const clear = () => [data, join(scratch, '.tsuzuki')].map((path) => rmSync(path, { recursive: true, force: true }));
  const tsuzuki = (cwd, ...args) => [process.execPath, LAUNCHER, '--projects-dir', projects, '--project', cwd, ...args];
  const session = (index, cwd = CWD) => {
    const id = `${index.toString(16).padStart(8, '0')}-0000-4000-8000-000000000000`;
    const path = join(projects, cwd.replaceAll('/', '-'), `${id}.jsonl`);
    return new Transcript(path, { id, cwd, time: Date.UTC(2026, 0, 1) + index * 10_000 }).user(`Fix cart ${index}.`);
  };
  const times = (count, each) => {
    for (let index = 0; index < count; index++) each(index);
  };
  const sessions = (count) => times(count, (index) => session(index).reply('Done.').save());
  const note = (index) => `## Tip ${index}\n\nThe \`cart\` rounds down; see [[note-0]].\n\n`.repeat(3);
  const store = () => {
    sessions(1);
    const [, path] = /: (.*)/.exec(meter.output(tsuzuki(CWD, 'memory', 'write', 'notes'), { input: 'Tips.' }));
    return dirname(path);
  };

  const KINDS = [
    ['sessions', 2000, sessions, [[], ['--list'], ['search', 'fix']]],
    ['projects', 200, (count) => times(count, (index) => session(index, `${CWD}${index}`).save()), [['projects']]],
    [
      'agents',
      300,
      (count) => {
        const parent = session(0);
        const work = (index) => (agent) => (index % 4 ? agent.bulk(1).reply('Fine.') : agent.bulk(1));
        times(count, (index) => parent.agent(`Audit ${index}`, `Audit module ${index}.`, work(index)).notify());
        parent.save();
      },
      [[], ['agents', '--retry']],
    ],
    [
      'prompts',
      1000,
      (count) => {
        const long = session(0);
        times(count, (index) => long.edit(`f${index}.js`, 'a', 'b').reply('Done.').user(`Now step ${index}.`));
        long.save();
      },
      [[], ['show', '00000000', '--view', 'outline']],
    ],
    [
      'notes',
      100,
      (count) => {
        const folder = store();
        times(count, (index) => writeFileSync(join(folder, `note-${index}.md`), note(index)));
      },
      [['memory', 'list'], ['search', 'rounds'], ['check']],
    ],
    [
      'sections',
      100,
      (count) =>
        writeFileSync(join(store(), 'note-0.md'), Array.from({ length: count }, (_, index) => note(index)).join('')),
      [['memory', 'read', 'note-0', '--view', 'outline']],
    ],
  ];
  for (const [kind, usual, make, commands] of KINDS) {
    const [small, large] = [usual, usual * 10].map((count) => {
      clear();
      mkdirSync(projects, { recursive: true });
      make(count);
      const calls = commands.map((args) => tsuzuki(CWD, ...args));
      return meter.times(calls, 3).map((time, index) => ({ time, peak: meter.peakMegabytes(calls[index]) }));
    });
    for (const [index, [name = 'briefing']] of commands.entries()) {
      const [time, peak] = ['time', 'peak'].map((key) => large[index][key] / small[index][key]);
      const figure = `time × ${time.toFixed(1)} (${large[index].time.toFixed(0)} ms), memory × ${peak.toFixed(1)} (${large[index].peak.toFixed(0)} MB)`;
      report(`Ten times ${usual} ${kind}, ${name}`, figure, `at most 10 and ${FLAT}`, time <= 10 && peak <= FLAT);
    }
  }

  const within150 = (work, make) => {
    clear();
    const command = tsuzuki(make()?.cwd ?? CWD);
    const [[time], peak] = [meter.times([command], 1), meter.peakMegabytes(command)];
    report(work, `${peak.toFixed(0)} MB (${time.toFixed(0)} ms)`, 'at most 150', peak <= 150);
  };
  within150('Briefing, 100,000 sessions in one folder', () => sessions(100_000));
  within150('Briefing, 4 GB, generated', () => generated(generator, data, { mb: 1, sessions: 2, 'big-mb': 4000 }));
  within150('Briefing, 4 GB, real', () => repeated(real, projects, CWD, 4e9));
}
