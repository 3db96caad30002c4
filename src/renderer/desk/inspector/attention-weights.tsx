import type { Inspection } from '../../../shared/contract/queues.ts';
import type { Weighing } from '../../../shared/lab.ts';
import { Group } from '../../../shared/worth.ts';
import { ATTENTION_OF, type NetworkScore, changeOf, decimal, likes } from '../../lab/figures.ts';
import { capital, percent } from '../../text/format.ts';

interface WeightsProps {
  inspection: Inspection;
  score: NetworkScore;
  matchMean?: Weighing;
}

/** What each group of inputs added to a score, and the weight that it had, beside the match's mean. */
export function AttentionWeights({ inspection: { scores, features }, score, matchMean }: WeightsProps) {
  const { base } = scores.why[score];
  return (
    <section className="block" aria-label="Attention">
      <div className="row">
        <h3 className="eyebrow">
          {score === 'worth' ? `Worth, from ${decimal(base, 2)}` : `Likes, from ${likes(base)}`}
        </h3>
        <span className="note push weight-key">match’s mean</span>
      </div>
      {Group.options.map((name) => {
        const added = changeOf(score, scores.why[score][name]);
        const weight = percent(scores[ATTENTION_OF[score]][name]);
        const mean = matchMean && {
          added: changeOf(score, matchMean.why[score][name]).text,
          weight: percent(matchMean[ATTENTION_OF[score]][name]),
        };
        const own = features.filter(({ group }) => group === name);
        const known = own.filter(({ value }) => value !== undefined);
        const absent = own.filter(({ value }) => value === undefined);
        return (
          <details key={name} className="weight">
            <summary>
              <span className="row">
                {capital(name)}
                <b className="figure push" data-way={added.way}>
                  {added.text}
                </b>
                <span className="note figure weight-usual">{mean && `mean ${mean.added}`}</span>
              </span>
              <span className="row">
                <span className="weight-bar">
                  <i style={{ width: weight, background: `var(--${name})` }} />
                  {mean && <i className="weight-mean" style={{ left: mean.weight }} />}
                </span>
                <span className="note figure weight-usual">
                  weight <b>{weight}</b>
                </span>
                <span className="note figure weight-usual">{mean && `mean ${mean.weight}`}</span>
              </span>
            </summary>
            <dl className="facts">
              {known.map((feature) => (
                <div key={feature.name}>
                  <dt>{capital(feature.name)}</dt>
                  <dd>{feature.value}</dd>
                </div>
              ))}
            </dl>
            {absent.length > 0 && (
              <p className="note">Not given by the source: {absent.map((feature) => feature.name).join(', ')}.</p>
            )}
          </details>
        );
      })}
      <p className="note">What moved the score, not proof that a post is true or safe.</p>
    </section>
  );
}
