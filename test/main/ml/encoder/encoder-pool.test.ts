import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { cacheFolder } from '../../../../src/main/base/paths.ts';
import { EncoderPool } from '../../../../src/main/ml/encoder/encoder-pool.ts';
import { DEFAULT_ENCODER, similarity } from '../../../../src/main/ml/encoder/encoder.ts';
import { judge } from '../../../../src/main/ml/encoder/provider-trial.ts';
import { noSoftwareGpu, SOFTWARE_GPU } from '../../../support/electron.ts';
import { tempFolder } from '../../../support/files.ts';

const TEXTS = ['What a goal', 'A superb strike into the net', 'My tax return is overdue'];
const many = (count) => Array.from({ length: count }, (_, n) => `Post number ${n} about the match`);

function startPool(options) {
  const pool = new EncoderPool({ provider: 'cpu', ...options });
  onTestFinished(() => pool.close());
  return pool;
}

test('like meanings lie close, and links, tags and neighbours change nothing', async () => {
  const pool = startPool();
  const [goal, strike, tax] = await pool.embed(TEXTS);
  expect(similarity(goal, strike)).toBeGreaterThan(similarity(goal, tax) + 0.1);
  const [tagged, empty, long] = await pool.embed(['@mate What a goal #AFC https://t.co/x', '', 'goal '.repeat(5000)]);
  expect(tagged).toEqual(goal);
  expect([...empty, ...long].every(Number.isFinite)).toBe(true);
});

test('a process that dies in mid-batch is replaced, and no text is lost', async () => {
  const pool = startPool();
  const expected = await pool.embed(many(300));
  const embedding = pool.embed(many(300));
  await new Promise(setImmediate);
  for (const pid of pool.pids) process.kill(pid, 'SIGKILL');
  expect(await embedding).toEqual(expected);
});

test('so is one that dies while it loads', async () => {
  const pool = startPool();
  process.kill(pool.pids[0], 'SIGKILL');
  expect(await pool.available).toBe(true);
});

test('it reads a folder that the user names, and says what is wrong with an empty one', async () => {
  const expected = await startPool().embed(TEXTS);
  expect(await startPool({ folder: join(cacheFolder(), 'encoders', DEFAULT_ENCODER) }).embed(TEXTS)).toEqual(expected);
  const folder = tempFolder();
  const pool = startPool({ folder });
  expect(pool.pids).toEqual([]);
  expect(await pool.available).toBe(false);
  expect(pool.status.reason).toContain(folder);
});

test('a provider that cannot start leaves the CPU serving, and says so', async () => {
  const pool = startPool({ provider: process.platform === 'darwin' ? 'dml' : 'coreml' });
  expect(await pool.embed(TEXTS)).toHaveLength(3);
  expect(pool.status).toMatchObject({ provider: 'cpu', note: expect.stringContaining('the CPU took over') });
});

test('the trial takes a GPU only if it agrees with the CPU and is faster', async () => {
  const embeddings = await startPool().embed(TEXTS);
  const verdict = (gpu) => judge('webgpu', { embeddings, textsPerSecond: 3000, ...gpu }, embeddings, 1000).unusable;
  expect(verdict({})).toBeUndefined();
  expect(verdict({ textsPerSecond: 1100 })).toMatch(/no faster/);
  expect(verdict({ embeddings: embeddings.toReversed() })).toMatch(/differ/);
  expect(verdict({ embeddings: embeddings.map((embedding) => embedding.map(() => NaN)) })).toMatch(/differ/);
});

describe.skipIf(noSoftwareGpu)('on WebGPU', () => {
  test('the encoder agrees with the CPU, which takes over if the GPU fails in mid-batch', async () => {
    vi.stubEnv('VK_ICD_FILENAMES', SOFTWARE_GPU);
    // A GPU in software is slow enough to be taken for a hung one.
    vi.useFakeTimers({ toFake: ['setInterval'] });
    const [pool, expected] = [startPool({ provider: 'webgpu' }), await startPool().embed(TEXTS)];
    const embeddings = await pool.embed(TEXTS);
    expect(pool.status).toMatchObject({ provider: 'webgpu' });
    embeddings.forEach((embedding, index) => expect(similarity(embedding, expected[index])).toBeGreaterThan(0.97));

    const interrupted = pool.embed(TEXTS);
    process.kill(pool.pids[0], 'SIGKILL');
    expect(await interrupted).toEqual(expected);
    vi.useRealTimers();
    await expect
      .poll(() => pool.status)
      .toMatchObject({ provider: 'cpu', note: expect.stringContaining('webgpu failed') });
  });
});
