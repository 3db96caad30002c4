import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { stopWithParent } from '../../../bin/stop-with-parent.js';
import { startServe } from '../../support/cli.ts';
import { tempFile, tempFolder } from '../../support/files.ts';
import { homeWithoutDemo } from '../../support/core.ts';

afterEach(() => void (vi.restoreAllMocks(), vi.useRealTimers()));

test.each([
  ['linux', 1],
  ['win32', 0],
])('on %s, Ctrl+C sends the child %i signals at once, and one in the end', (platform, atOnce) => {
  vi.useFakeTimers();
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  const on = vi.spyOn(process, 'on').mockReturnThis();
  const child = { kill: vi.fn<(signal: string) => void>() };
  stopWithParent(child);
  Object.fromEntries(on.mock.calls).SIGINT();
  expect(child.kill).toHaveBeenCalledTimes(atOnce);
  vi.runAllTimers();
  expect(child.kill).toHaveBeenCalledExactlyOnceWith('SIGINT');
});

test.skipIf(process.platform === 'win32')('the core closes in good order when it hears one Ctrl+C twice', async () => {
  const twice = "process.on('SIGUSR2', () => (process.emit('SIGINT'), process.kill(process.pid, 'SIGINT')));";
  const NODE_OPTIONS = `--import=${pathToFileURL(tempFile('twice.mjs', twice))}`;
  const { stop } = await startServe(homeWithoutDemo(), { NODE_OPTIONS, TOUCHLINE_ENCODER: tempFolder() });
  expect(await stop('SIGUSR2')).toEqual([0, null]);
});
