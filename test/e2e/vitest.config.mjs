import { defineConfig } from 'vitest/config';
import unit from '../../vitest.config.mjs';

export default defineConfig({
  plugins: unit.plugins,
  test: {
    include: ['test/e2e/*.test.mjs'],
    globalSetup: unit.test.globalSetup,
    testTimeout: 150_000,
    hookTimeout: 300_000,
    fileParallelism: false,
  },
});
