import type { Ground } from '../../shared/contract/grounds.ts';
import { MINUTE_MS } from '../../shared/durations.ts';
import { count } from '../text/format.ts';

/** A quiet match must look quiet, so the scale never stretches further than this. */
const LEAST_PEAK = 10;

/** The last whole minute's count, or the running one's once it is higher. */
export const rateOf = ({ pulse }: Ground) => Math.max(...pulse.slice(-2).map(({ posts }) => posts));

/** Posts by the minute, each match to its own scale, with a dot under the minute of each goal. */
export function Pulse({ ground }: { ground: Ground }) {
  const { pulse, goals } = ground;
  const peak = Math.max(LEAST_PEAK, ...pulse.map(({ posts }) => posts));
  const hasGoal = (atMs: number) =>
    goals.some(({ moment }) => Math.floor((Date.parse(moment.at) - atMs) / MINUTE_MS) === 0);
  return (
    <div className="pulse" title={`Posts about the match in each of the last ${pulse.length} minutes`}>
      <div className="pulse-bars" aria-hidden>
        {pulse.map(({ atMs, posts }) => (
          <i key={atMs} data-goal={hasGoal(atMs)} style={{ height: `${(100 * posts) / peak}%` }} />
        ))}
      </div>
      <p className="figure">
        <b>{count(rateOf(ground))}</b> <span className="note">a minute</span>
      </p>
    </div>
  );
}
