import { uptime } from 'node:os';
import { SECOND_MS } from '../../shared/durations.ts';

/**
 * Returns a function that gives the time since now. It ignores changes to the wall clock, and counts the machine's
 * sleep, which `performance.now` may leave out. Uptime does count it, but on some systems only in whole seconds.
 */
export function startStopwatch(): () => number {
  const [startMs, startSeconds] = [performance.now(), uptime()];
  return () => Math.max(performance.now() - startMs, (uptime() - startSeconds - 1) * SECOND_MS);
}
