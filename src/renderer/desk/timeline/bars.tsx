import type { TimelineMinute } from '../../../shared/contract/matches.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { count } from '../../text/format.ts';
import type { Span } from '../desk-context.ts';

// In hundredths of the plot's height.
const VOLUME = { base: 68, height: 66 };
const MOOD = { base: 85, height: 13 };
/** A minute's mood is drawn shorter until it rests on about this many posts. */
const FIRM_MOOD_POSTS = 3;

/** Volume rises from its base. Below it, mood rises above its line when positive and hangs under it when negative. */
export function Bars({ whole, minutes }: { whole: Span; minutes: TimelineMinute[] }) {
  const shown = minutes.filter(({ atMs }) => atMs >= whole.fromMs && atMs < whole.toMs);
  const width = (whole.toMs - whole.fromMs) / MINUTE_MS;
  const peak = shown.reduce((most, { posts }) => Math.max(most, posts), 0);
  const moodOf = ({ mood, posts }: TimelineMinute) => (mood * posts) / (posts + FIRM_MOOD_POSTS);
  const strongest = shown.reduce((most, minute) => Math.max(most, Math.abs(moodOf(minute))), 0.25);
  const path = (base: number, heightOf: (minute: TimelineMinute) => number) =>
    shown
      .map((minute) => `M${(minute.atMs - whole.fromMs) / MINUTE_MS + 0.12} ${base}h.76v${-heightOf(minute)}h-.76z`)
      .join('');
  const moodHeight = (minute: TimelineMinute) => (MOOD.height * moodOf(minute)) / strongest;
  return (
    <>
      <svg viewBox={`0 0 ${width} 100`} preserveAspectRatio="none" aria-hidden>
        <path className="timeline-rule" d={`M0 ${VOLUME.base}H${width}M0 ${MOOD.base}H${width}`} />
        <path fill="var(--chart)" d={path(VOLUME.base, ({ posts }) => (VOLUME.height * posts) / Math.max(1, peak))} />
        <path fill="var(--positive)" d={path(MOOD.base, (minute) => Math.max(0, moodHeight(minute)))} />
        <path fill="var(--negative)" d={path(MOOD.base, (minute) => Math.min(0, moodHeight(minute)))} />
      </svg>
      <span className="timeline-scale figure" style={{ top: '8%' }}>
        {count(peak)}
      </span>
      <span className="timeline-scale" style={{ top: `${MOOD.base}%` }}>
        Mood
      </span>
    </>
  );
}
