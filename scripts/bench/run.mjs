// Usage: npm run bench -- [SUITE...] [--generator FILE] [--real DIR] [--compare COMMAND]
//   --generator  another script with generate.mjs's options and output
//   --real       a folder of real transcripts to repeat to size (default: the bundled recordings)
//   --compare    a command for the peer suite, split at spaces, with {project}, {session} or {file} filled in
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { meter } from './measure.mjs';

const SUITES = ['briefing', 'search', 'hooks', 'clients', 'server', 'scale', 'peer'];
const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    compare: { type: 'string' },
    generator: { type: 'string', default: here('generate.mjs') },
    real: { type: 'string', default: here('../../fixtures/recorded') },
  },
});

console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const suite of positionals.length > 0 ? positionals : SUITES) {
  if (!SUITES.includes(suite)) throw new Error(`no suite named ${suite}; there are: ${SUITES.join(', ')}`);
  const scratch = mkdtempSync(join(tmpdir(), 'tsuzuki-bench-'));
  try {
    const { default: run } = await import(`./${suite}.mjs`);
    await run({ ...values, scratch, meter: meter(scratch) });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
