import { afterEach, expect, test, vi } from 'vitest';
import { stopWithParent } from '../../../bin/stop-with-parent.js';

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
