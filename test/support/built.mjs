// Stands in for src/main.ts (see vitest.config.mjs). The bundle that ships loads far sooner than vite can turn the source.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';

const filename = fileURLToPath(new URL('../../dist/tsuzuki.js', import.meta.url));

// No test cuts the power, so none has to wait for the disk.
fs.fsyncSync = () => {};

export const { main } = runInThisContext(fs.readFileSync(filename, 'latin1'), { filename })(
  createRequire(filename),
  filename,
);
