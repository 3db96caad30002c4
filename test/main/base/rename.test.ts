import { readFileSync, renameSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { renameWhenFree } from '../../../src/main/base/rename.ts';
import { writeWhole } from '../../../src/main/base/write-whole.ts';
import { tempFile } from '../../support/files.ts';

vi.mock('node:fs', { spy: true });
vi.mock('node:fs/promises', { spy: true });
afterEach(() => void vi.restoreAllMocks());

const held = () => {
  throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
};
const runOn = (platform) => vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);

test('on Windows, a rename waits for a scanner to let go', async () => {
  runOn('win32');
  const path = tempFile('access.json', 'old');
  renameSync.mockImplementationOnce(held).mockImplementationOnce(held);
  writeWhole(path, 'new');
  rename.mockImplementationOnce(held);
  await renameWhenFree(path, `${path}.kept`);
  expect(readFileSync(`${path}.kept`, 'utf8')).toBe('new');
});

test('elsewhere, a refusal is final', () => {
  runOn('linux');
  renameSync.mockImplementationOnce(held);
  expect(() => writeWhole(tempFile('access.json', 'old'), 'new')).toThrow('not permitted');
});
