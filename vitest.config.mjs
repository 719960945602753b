import { defineConfig } from 'vitest/config';

const REAL = 'test/real/**/*.test.ts';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'core', include: ['test/**/*.test.ts'], exclude: [REAL], testTimeout: 60_000, hookTimeout: 120_000 } },
      {
        // An editor, a browser and an agent fill a small machine, so these run last and one at a time.
        test: {
          name: 'real',
          include: [REAL],
          sequence: { groupOrder: 1 },
          fileParallelism: false,
          // These programs stall by themselves now and then. The report says when a test needed its second try.
          retry: 1,
          testTimeout: 300_000,
          hookTimeout: 300_000,
          expect: { poll: { timeout: 60_000, interval: 200 } },
        },
      },
    ],
  },
});
