import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { generated } from './data.mjs';
import { LAUNCHER, report } from './measure.mjs';

const COMMON = { English: 'test', Japanese: '認証' };

export default function benchSearch({ scratch, generator, meter }) {
  const hasRipgrep = spawnSync('rg', ['--version']).status === 0;
  if (!hasRipgrep) console.log('ripgrep (rg) is not installed, so searches are timed without a ratio.');
  const tsuzuki = ({ projects }, ...terms) => [
    process.execPath,
    LAUNCHER,
    'search',
    ...terms,
    '--all',
    '--projects-dir',
    projects,
  ];
  const againstRipgrep = (work, history, terms, most) => {
    const ripgrep = ['rg', '-i', '-c', terms[0], history.projects];
    const [ours, theirs] = meter.times([tsuzuki(history, ...terms), ...(hasRipgrep ? [ripgrep] : [])], 9);
    if (!hasRipgrep) return report(work, `${ours.toFixed(0)} ms`);
    const figure = `${(ours / theirs).toFixed(2)} times ripgrep (${ours.toFixed(0)} ms, ${theirs.toFixed(0)} ms)`;
    report(work, figure, most && `at most ${most}`, ours / theirs <= most);
  };

  for (const [size, options, most] of [
    ['170 MB', {}, 3],
    ['1.7 GB', { mb: 1700, sessions: 2000 }, 1.75],
  ]) {
    const history = generated(generator, join(scratch, 'history'), options);
    const said = history.needles.filter(({ where }) => where !== 'tool_result').map(({ needle }) => needle);
    const rare = { English: said.find((term) => /^\w/.test(term)), Japanese: said.find((term) => !/^\w/.test(term)) };
    for (const language of ['English', 'Japanese']) {
      againstRipgrep(`Search, rare ${language} term, ${size}`, history, [rare[language]], most);
      if (most === 3) againstRipgrep(`Search, common ${language} word, ${size}`, history, [COMMON[language]], 6);
    }
    // Few messages have these as a phrase, so the ranking cannot stop early.
    const scattered = ['error', 'cache', 'user', 'check'];
    if (most === 3) againstRipgrep(`Search, four common words, ${size}`, history, scattered);
    const peak = Math.max(
      ...[[rare.English], scattered].map((terms) => meter.peakMegabytes(tsuzuki(history, ...terms))),
    );
    report(`Peak memory, search, ${size}`, `${peak.toFixed(0)} MB`, 'at most 128', peak <= 128);
    rmSync(join(scratch, 'history'), { recursive: true });
  }
}
