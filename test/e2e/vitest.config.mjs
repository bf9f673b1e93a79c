import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/e2e/*.test.mjs'], testTimeout: 150_000, hookTimeout: 300_000, fileParallelism: false },
});
