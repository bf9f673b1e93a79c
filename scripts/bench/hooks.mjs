import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generated } from './data.mjs';
import { BARE_NODE, LAUNCHER, report } from './measure.mjs';

export default function benchHooks({ scratch, generator, meter }) {
  const againstNode = (work, { projects, cwd, file }, fields, most, before) => {
    const input = JSON.stringify({ session_id: 'new', cwd, transcript_path: file, ...fields });
    const env = { CLAUDE_CONFIG_DIR: join(projects, '..') };
    const [node, ours] = meter.times([BARE_NODE, [process.execPath, LAUNCHER, 'hook']], 21, { input, env, before });
    const figure = `${(ours / node).toFixed(1)} times node -e 0 (${ours.toFixed(0)} ms, ${node.toFixed(0)} ms)`;
    report(work, figure, `at most ${most}`, ours / node <= most);
  };
  const session = (megabytes) =>
    generated(generator, join(scratch, `h${megabytes}`), { mb: 20, sessions: 200, 'big-mb': megabytes });
  const start = (source) => ({ hook_event_name: 'SessionStart', source });

  const usual = session(1);
  againstNode('Hook with nothing to say, at a prompt', usual, { hook_event_name: 'UserPromptSubmit' }, 2);
  againstNode('Hook with nothing to say, at start-up after 1 MB', usual, start('startup'), 2);
  againstNode('Compaction hook, 10 MB', session(10), start('compact'), 4);

  const end = { hook_event_name: 'SessionEnd' };
  const home = join(scratch, '.tsuzuki');
  againstNode('SessionEnd hook, 100 MB', session(100), end, 10, () =>
    rmSync(join(home, 'state', 'journal'), { recursive: true, force: true }),
  );
  const [key] = readdirSync(join(home, 'memory'));
  const journal = join(home, 'memory', key, 'journal');
  const [day] = readdirSync(journal).map((name) =>
    readFileSync(join(journal, name), 'utf8')
      .split(/(?=^## )/m)
      .slice(0, 6)
      .join(''),
  );
  for (let ago = 0; ago < 365; ago++)
    writeFileSync(join(journal, `${new Date(Date.now() - ago * 86_400_000).toISOString().slice(0, 10)}.md`), day);
  againstNode('Start-up hook with a year of journal', usual, start('startup'), 3);
}
