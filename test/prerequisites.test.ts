import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { tempFolder } from './support/files.ts';

afterEach(() => vi.unstubAllEnvs());

const MISSING = [
  ['data', 'files', { TOUCHLINE_DATA: join(tempFolder(), 'none') }, { hasData: false }],
  ['display', 'electron', { DISPLAY: '', WAYLAND_DISPLAY: '' }, { noElectron: expect.stringContaining('display') }],
];

test.runIf(process.platform === 'linux').each(MISSING)(
  'with no %s, tests are skipped, but fail in CI',
  async (_, helper, environment, skipping) => {
    function load(CI) {
      for (const [name, value] of Object.entries({ ...environment, CI })) vi.stubEnv(name, value);
      return vi.resetModules().importActual(`./support/${helper}.ts`);
    }
    expect(await load('')).toMatchObject(skipping);
    await expect(load('true')).rejects.toThrow('CI may not skip tests');
  },
);
