import { defineConfig } from 'vitest/config';
import { assemble } from './scripts/assemble.mjs';

export default defineConfig({
  plugins: [{ name: 'wat', load: (id) => (id.endsWith('.wat') ? assemble(id) : undefined) }],
  test: {
    include: ['test/**/*.test.mjs'],
    exclude: ['test/e2e/**'],
    globalSetup: 'test/support/build.mjs',
    testTimeout: 60_000,
  },
});
