import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { cacheFolder } from '../../../../src/main/base/paths.ts';
import { resolveEncoder } from '../../../../src/main/ml/bert/merged-encoder.ts';
import { DEFAULT_ENCODER } from '../../../../src/main/ml/encoder/encoder.ts';
import { runTrial } from '../../../../src/main/ml/encoder/provider-trial.ts';
import { rememberedProvider, rememberProvider } from '../../../../src/main/ml/encoder/remembered-provider.ts';
import { noSoftwareGpu, SOFTWARE_GPU } from '../../../support/electron.ts';
import { tempFolder } from '../../../support/files.ts';

const base = await resolveEncoder(DEFAULT_ENCODER, join(cacheFolder(), 'encoders'), 'q8');

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

/** A trial in an empty cache, on a copy of the encoder that lacks the model for a GPU. */
function trialWithoutFp32(vulkanDevice) {
  const folder = tempFolder();
  cpSync(base, folder, { recursive: true, filter: (path) => !path.endsWith('model.onnx') });
  vi.stubEnv('TOUCHLINE_CACHE', tempFolder()).stubEnv('VK_ICD_FILENAMES', vulkanDevice);
  return runTrial({ source: DEFAULT_ENCODER, folder }, 1);
}

test.skipIf(noSoftwareGpu)('a GPU that is there but could not be measured is tried again next time', async () => {
  const { provider, results } = await trialWithoutFp32(SOFTWARE_GPU);
  expect(provider).toBe('cpu');
  expect(results).toContainEqual({ provider: 'webgpu', unusable: expect.stringContaining('model.onnx') });
  expect(await rememberedProvider()).toBeUndefined();
});

test.runIf(process.platform === 'linux' && !existsSync('/dev/nvidia0'))(
  'with no GPU, the CPU is remembered for a day',
  async () => {
    await trialWithoutFp32(join(tempFolder(), 'none.json'));
    expect(await rememberedProvider()).toBe('cpu');
    vi.setSystemTime(Date.now() + 25 * 3_600_000);
    expect(await rememberedProvider()).toBeUndefined();
  },
);

test('a GPU is remembered until the system, and with it the driver, changes', async () => {
  vi.stubEnv('TOUCHLINE_CACHE', tempFolder());
  await rememberProvider('webgpu');
  expect(await rememberedProvider()).toBe('webgpu');
  const file = join(cacheFolder(), 'provider-trial.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace(release(), '0.1'));
  expect(await rememberedProvider()).toBeUndefined();
});
