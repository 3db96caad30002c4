import type { Card } from '../../../shared/contract/queues.ts';
import { ADJUSTMENT_LABELS, meritOf, sumOf } from '../../../shared/merit.ts';
import { decimal, signed } from '../../lab/figures.ts';

/** What is added to a post's worth to give the figure that orders Best. */
export function MeritSum({ card: { scores, adjustments } }: { card: Card }) {
  const terms = [
    ['For its predicted likes', signed(meritOf(scores) - scores.worth, 2)],
    ...adjustments.map(({ reason, amount }) => [ADJUSTMENT_LABELS[reason], signed(amount, 2)]),
    ['Best is ordered by', decimal(meritOf(scores) + sumOf(adjustments), 2)],
  ];
  return (
    <dl className="facts merit-sum figure">
      {terms.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
