import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

// This test watches the modules of the core while they load.
const ISOLATED = ['test/base/message.test.ts'];
const PIN_DAY = resolve('test/pin-day.cjs');

export default defineConfig({
  test: {
    maxWorkers: '100%',
    testTimeout: 180_000,
    setupFiles: [PIN_DAY],
    // The programs that the tests start speak English, whatever the locale of the machine.
    env: { LC_ALL: 'C.UTF-8', NODE_OPTIONS: `--require ${JSON.stringify(PIN_DAY)}` },
    projects: [
      { extends: true, test: { name: 'isolated', include: ISOLATED, clearMocks: false } },
      // The other files share one copy of the core, as loading it takes longer than most of their tests.
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['test/**/*.test.ts'],
          exclude: ['test/editor/**', ...ISOLATED],
          isolate: false,
        },
      },
    ],
  },
});
