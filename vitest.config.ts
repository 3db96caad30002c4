import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    setupFiles: ['test/support/setup.ts'],
    // The default leaves a core idle, and most tests spend their time waiting on a process or a page.
    maxWorkers: '100%',
    // Generous: tests start real processes, and none of them measures speed.
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
