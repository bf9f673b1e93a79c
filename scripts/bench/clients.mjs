import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { generated } from './data.mjs';
import { BARE_NODE, LAUNCHER, report } from './measure.mjs';

const RECORDING = fileURLToPath(new URL('../../fixtures/other-clients/codex-completed/sessions', import.meta.url));

export default function benchClients({ scratch, generator, meter }) {
  const { projects, cwd } = generated(generator, join(scratch, 'claude'), { mb: 1, sessions: 2, 'big-mb': 1 });
  const name = readdirSync(RECORDING, { recursive: true }).find((path) => path.endsWith('.jsonl'));
  // The recording has no instructions, which make a real first line 20 KB long.
  const rollout = readFileSync(join(RECORDING, name), 'utf8').replace('[vendor prompt removed]', 'x'.repeat(20_000));
  for (let index = 0; index < 2000; index++) {
    const folder = join(scratch, '.codex', 'sessions', '2026', String(1 + (index % 12)), String(1 + (index % 17)));
    mkdirSync(folder, { recursive: true });
    const id = `${index.toString(16).padStart(8, '0')}-0000-7000-8000-000000000000`;
    writeFileSync(
      join(folder, `rollout-2026-01-01T00-00-00-${id}.jsonl`),
      rollout.replaceAll('shop-api', `other${index % 40}`),
    );
  }
  const brief = [process.execPath, LAUNCHER, '--projects-dir', projects, '--project', cwd];
  const [node, alone, all] = meter.times([BARE_NODE, [...brief, '--client', 'claude-code'], brief], 21);
  const added = (all - alone) / node;
  report(
    '2,000 Codex sessions of other projects add',
    `${added.toFixed(1)} times node -e 0 (${(all - alone).toFixed(0)} ms, ${node.toFixed(0)} ms)`,
    'at most 2',
    added <= 2,
  );
}
