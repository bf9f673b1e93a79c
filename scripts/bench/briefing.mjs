import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { generated, movedTo, oneHugeLine, repeated, repository } from './data.mjs';
import { BARE_NODE, LAUNCHER, parseEveryLine, report } from './measure.mjs';

export default function benchBriefing({ scratch, generator, real, meter }) {
  const repo = repository(join(scratch, 'repo'));
  const tsuzuki = ({ projects, cwd }, ...args) => [
    process.execPath,
    LAUNCHER,
    '--projects-dir',
    projects,
    '--project',
    cwd,
    ...args,
  ];
  const againstNode = (work, command, most) => {
    const [node, ours] = meter.times([BARE_NODE, command], 21);
    const figure = `${(ours / node).toFixed(1)} times node -e 0 (${ours.toFixed(0)} ms, ${node.toFixed(0)} ms)`;
    report(work, figure, most && `at most ${most}`, ours / node <= most);
  };
  const memory = (work, data, most) => {
    const peak = meter.peakMegabytes(tsuzuki(data));
    report(work, `${peak.toFixed(0)} MB`, `at most ${most}`, peak <= most);
  };
  const againstParsing = (kind, data, least) => {
    const [parsing, ours] = meter.times([parseEveryLine(data.file), tsuzuki(data)], 3);
    const figure = `${(parsing / ours).toFixed(1)} times faster than parsing (${ours.toFixed(0)} ms)`;
    report(`Briefing, 1 GB, ${kind}`, figure, `at least ${least}`, parsing / ours >= least);
    memory(`Peak memory, 1 GB, ${kind}`, data, 100);
    rmSync(data.file);
  };
  const session = (name, megabytes, more) =>
    generated(generator, join(scratch, name), { mb: 1, sessions: 2, 'big-mb': megabytes, ...more });

  for (const megabytes of [1, 10]) {
    const history = session(`g${megabytes}`, megabytes);
    againstNode(`Briefing, ${megabytes} MB, generated, no repository`, tsuzuki(history), 3);
    againstNode(`Briefing, ${megabytes} MB, generated, with git`, tsuzuki(movedTo(history, repo)), 4);
    const realOne = repeated(real, join(scratch, `r${megabytes}`), repo, megabytes * 1e6);
    againstNode(`Briefing, ${megabytes} MB, real, with git`, tsuzuki(realOne), 4);
  }
  againstNode('Briefing, 300 subagents, with git', tsuzuki(movedTo(session('agents', 1, { subagents: 300 }), repo)), 6);
  const many = generated(generator, join(scratch, 'many'), { sessions: 2000 });
  againstNode('--list among 2,000 sessions', tsuzuki(many, '--list'), 3);
  againstNode('--list --all among 2,000 sessions', tsuzuki(many, '--list', '--all'));
  againstParsing('generated', session('g1000', 1000), 4);
  againstParsing('real', repeated(real, join(scratch, 'r1000'), repo, 1e9), 2);
  const huge = oneHugeLine(join(scratch, 'line'), repo, 600);
  memory('Peak memory, one 600 MB line', huge, 150);
  rmSync(huge.file);
}
