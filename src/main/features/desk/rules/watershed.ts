import { MINUTE_MS } from '../../../../shared/durations.ts';
import { SLUR_TIER, TIER_NAMES } from '../../../../shared/scores.ts';

/** Before the watershed, this many posts with listed language may air in any `LANGUAGE_WINDOW_MS`. */
const LANGUAGE_ALLOWANCE = 3;
export const LANGUAGE_WINDOW_MS = 30 * MINUTE_MS;

const DAY_BEGINS = '05:30';
const WATERSHED = '21:00';
/** The watershed is no sudden switch: each of the upper tiers has its own hour. */
const ALLOWED_FROM: Partial<Record<(typeof TIER_NAMES)[number], string>> = { strong: '21:30', strongest: '22:00' };

let ukClock: Intl.DateTimeFormat | undefined;

/** Why language of a tier may not air at a time, if it may not. `airedLately` counts the posts that had some. */
export function languageObstacle(tier: number, nowMs: number, airedLately: () => number): string | undefined {
  if (tier === 0) return undefined;
  if (tier >= SLUR_TIER) return 'It has a slur or a term held at all hours, so it never airs.';
  ukClock ??= new Intl.DateTimeFormat('en-GB', { timeZone: 'Europe/London', timeStyle: 'short', hourCycle: 'h23' });
  const time = ukClock.format(nowMs);
  const isBefore = (hour: string) => time >= DAY_BEGINS && time < hour;
  const name = TIER_NAMES[tier]!;
  const from = ALLOWED_FROM[name];
  if (from && isBefore(from)) return `Its language is in the ${name} tier, which airs only from ${from} UK time.`;
  if (isBefore(WATERSHED) && airedLately() >= LANGUAGE_ALLOWANCE)
    return `Mild words add up: ${LANGUAGE_ALLOWANCE} posts with listed language have aired in the last half hour.`;
  return undefined;
}
