import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { assemble } from './scripts/assemble.mjs';

export default defineConfig({
  plugins: [{ name: 'wat', load: (id) => (id.endsWith('.wat') ? assemble(id) : undefined) }],
  test: {
    include: ['test/**/*.test.mjs'],
    exclude: ['test/e2e/**'],
    globalSetup: 'test/support/build.mjs',
    alias: [
      { find: /^.*\/src\/main\.ts$/, replacement: fileURLToPath(new URL('test/support/built.mjs', import.meta.url)) },
    ],
    // Each test has a world of its own, so the files can share a process and its warm code.
    isolate: false,
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
