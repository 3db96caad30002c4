import { SECOND_MS } from '../../../../shared/durations.ts';
import type { Context } from './context.ts';

/** Why what happened at this time may not air yet: the programme's pictures run behind the ground. */
export function delayObstacle(atMs: number | undefined, { nowMs, settings }: Context): string | undefined {
  if (atMs === undefined || settings.delaySeconds === 0) return undefined;
  const aheadMs = atMs + settings.delaySeconds * SECOND_MS - nowMs;
  return aheadMs > 0 ? `It is ${Math.ceil(aheadMs / SECOND_MS)} s ahead of the pictures.` : undefined;
}
