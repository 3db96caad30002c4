import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { appRoot, cacheFolder } from '../../../../src/main/base/paths.ts';
import { servedFiles } from '../../../../src/main/ml/bert/base-files.ts';
import { resolveEncoder } from '../../../../src/main/ml/bert/merged-encoder.ts';
import { DEFAULT_ENCODER, similarity } from '../../../../src/main/ml/encoder/encoder.ts';
import { loadOnnxEncoder } from '../../../../src/main/ml/encoder/onnx-encoder.ts';
import { tempFolder } from '../../../support/files.ts';

vi.mock('../../../../src/main/base/paths.ts', async (original) => {
  const { tempFolder } = await import('../../../support/files.ts');
  return { ...(await original()), appRoot: `${tempFolder()}/app.asar` };
});
afterEach(() => void vi.unstubAllEnvs());

const base = await resolveEncoder(DEFAULT_ENCODER, join(cacheFolder(), 'encoders'), 'q8');
for (const file of servedFiles('q8')) cpSync(join(base, file), join(appRoot, '../encoders', DEFAULT_ENCODER, file));

async function embedAt(precision) {
  const embed = await loadOnnxEncoder({ source: DEFAULT_ENCODER, provider: 'cpu', precision }, () => {});
  return (await embed(['What a save']))[0];
}

test('an installed app fetches the model for a GPU, and carries the one for the CPU', async () => {
  const forGpu = await embedAt('fp32');
  const emptyCache = tempFolder();
  vi.stubEnv('TOUCHLINE_CACHE', emptyCache);
  expect(similarity(await embedAt('q8'), forGpu)).toBeGreaterThan(0.95);
  expect(readdirSync(emptyCache)).toEqual([]);
});
