import type { Explanation } from '../../../shared/lab.ts';
import { useCore } from '../../core/use-core.ts';
import { capital, percent } from '../../text/format.ts';
import { WEIGHTS } from '../chart-parts.ts';
import { ATTENTION_OF, changeOf } from '../figures.ts';
import { useShownScore } from './shown-measure.ts';

function placeOf(percentile: number) {
  if (percentile < 1) return 'in the lowest 1%';
  return percentile < 99 ? `above ${percentile}% of posts` : 'in the top 1%';
}

/** Each of a post's weights, over that weight's distribution in the match. */
export function AttentionPlaces({ matchId, explanation }: { matchId: number; explanation: Explanation }) {
  const score = useShownScore();
  const { matchMean = explanation } = explanation;
  const attention = ATTENTION_OF[score];
  const spreads = useCore('lab/overview', { matchId }).data?.[attention];
  return (
    <section className="block" aria-label="Attention">
      <h3 className="eyebrow">Attention, for {score === 'worth' ? 'worth' : 'likes'}</h3>
      {WEIGHTS.map((name) => {
        const [weight, mean] = [explanation[attention][name], matchMean[attention][name]];
        const { bins = [], percentiles = [] } = spreads?.[name] ?? {};
        const below = Math.max(0, percentiles.filter((value) => value < weight).length - 1);
        const tallest = Math.max(1, ...bins.map(({ posts }) => posts));
        return (
          <div key={name} className="place">
            <div className="row">
              {capital(name)} <b className="figure">{percent(weight)}</b>
              <span className="note figure">{changeOf(score, explanation.why[score][name]).text}</span>
              <span className="note figure push">
                mean {percent(mean)}
                {percentiles.length > 0 && ` · ${placeOf(below)}`}
              </span>
            </div>
            <div className="place-strip" aria-hidden>
              {bins.map(({ from, posts }) => (
                <i key={from} style={{ height: percent(Math.sqrt(posts / tallest)), background: `var(--${name})` }} />
              ))}
              <b className="place-mean" style={{ left: `${100 * mean}%` }} />
              <b className="place-own" style={{ left: `${100 * weight}%` }} />
            </div>
          </div>
        );
      })}
      <p className="note">
        The match’s posts, by weight from 0 to 100%. The solid line is this post, and the dashed one their mean.
      </p>
    </section>
  );
}
