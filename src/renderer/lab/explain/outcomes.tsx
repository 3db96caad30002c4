import './explain.css';
import type { Explanation, Measure, Outcome } from '../../../shared/lab.ts';
import { compact, percent } from '../../text/format.ts';
import { ownLikesLabel } from '../../text/labels.ts';
import { SENTENCE_OF, decimal, effectOf, likes, moodScore } from '../figures.ts';
import { useShownScore } from './shown-measure.ts';

interface OutcomesProps {
  explanation: Explanation;
  /** Another post's scores, to show the differences from. */
  against?: Outcome;
  /** Its real likes no longer apply. */
  isEdited?: boolean;
}

export function Outcomes({ explanation, against, isEdited }: OutcomesProps) {
  const { post, outcome } = explanation;
  const sentence = explanation[SENTENCE_OF[useShownScore()]];
  const figures: [name: string, value: string | undefined, measure?: Measure][] = [
    ['Worth', decimal(outcome.worth, 2), 'worth'],
    ['Predicted likes', likes(outcome.engagement), 'engagement'],
    [ownLikesLabel(post), post.likes === undefined || isEdited ? undefined : compact(post.likes)],
    ['Toxicity', percent(outcome.toxicity), 'toxicity'],
    ['Mood', moodScore(outcome.sentiment), 'sentiment'],
  ];
  return (
    <>
      <dl className="outcomes figure">
        {figures.map(([name, value, measure]) => {
          const change = against && measure && effectOf(measure, outcome, against);
          return (
            value && (
              <div key={name}>
                <dt className="note">{name}</dt>
                <dd>
                  {value}
                  {change && change.size !== 0 && <small data-way={change.way}>{change.text}</small>}
                </dd>
              </div>
            )
          );
        })}
      </dl>
      <p className="explanation-sentence">{sentence}</p>
    </>
  );
}
