import { rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { generated, movedTo, repeated, repository } from './data.mjs';
import { LAUNCHER, report } from './measure.mjs';

export default function benchPeer({ scratch, generator, real, compare, meter }) {
  if (!compare) return console.log('No --compare command was given, so there is no peer to time.');
  const cwd = repository(join(scratch, 'repo'));
  const config = join(scratch, '.claude');
  const histories = {
    generated: (megabytes) => movedTo(generated(generator, config, { mb: 1, sessions: 2, 'big-mb': megabytes }), cwd),
    real: (megabytes) => repeated(real, join(config, 'projects'), cwd, megabytes * 1e6),
  };
  for (const megabytes of [1, 10, 100, 1000]) {
    for (const [kind, make] of Object.entries(histories)) {
      const { file, projects } = make(megabytes);
      const values = { project: cwd, session: basename(file, '.jsonl'), file };
      const peer = compare.split(' ').map((word) => word.replace(/\{(\w+)\}/g, (_, name) => values[name]));
      const tsuzuki = [process.execPath, LAUNCHER, '--project', cwd, '--session', values.session];
      const env = { CLAUDE_CONFIG_DIR: dirname(projects) };
      const [theirs, ours] = meter.times([peer, tsuzuki], megabytes < 100 ? 15 : 3, { env });
      const least = megabytes < 1000 ? 1 : 5;
      const figure = `${(theirs / ours).toFixed(2)} times as fast (${ours.toFixed(0)} ms, ${theirs.toFixed(0)} ms)`;
      report(`Against the peer, ${megabytes} MB, ${kind}`, figure, `at least ${least}`, theirs / ours >= least);
      rmSync(config, { recursive: true });
    }
  }
}
