import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^kinora$/, replacement: source('index.ts') },
      { find: /^kinora\/node$/, replacement: source('node.ts') },
      { find: /^kinora\/(\w+)$/, replacement: source('$1/index.ts') },
    ],
  },
  test: {
    // Renders that tests interrupt leave their segments, which do not belong in the user's own cache.
    env: { KINORA_CACHE: join(tmpdir(), 'kinora-test-cache') },
    // Every test file loads most of the source, and transforming it afresh would cost more than most tests do.
    experimental: { fsModuleCache: true },
    // Vitest would leave one core idle, which is half of a small machine.
    maxWorkers: Math.min(availableParallelism(), 8),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'unit', include: ['test/**/*.test.ts'], exclude: ['test/corpus/**'] } },
      { extends: true, test: { name: 'corpus', include: ['test/corpus/**/*.test.ts'] } },
    ],
  },
});
