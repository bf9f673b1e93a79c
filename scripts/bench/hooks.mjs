import { join } from 'node:path';
import { generated } from './data.mjs';
import { BARE_NODE, LAUNCHER, report } from './measure.mjs';

export default function benchHooks({ scratch, generator, meter }) {
  const againstNode = (work, { projects, cwd, file }, fields, most) => {
    const input = JSON.stringify({ session_id: 'new', cwd, transcript_path: file, ...fields });
    const env = { CLAUDE_CONFIG_DIR: join(projects, '..') };
    const [node, ours] = meter.times([BARE_NODE, [process.execPath, LAUNCHER, 'hook']], 21, { input, env });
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
}
