import type { Card } from '../../../shared/contract/queues.ts';
import { ADJUSTMENT_LABELS, meritOf, sumOf } from '../../../shared/merit.ts';
import { decimal, signed } from '../../lab/figures.ts';

/** The figure that orders Best, term by term. */
export function MeritSum({ card: { scores, adjustments } }: { card: Card }) {
  const terms = [
    ['Worth', decimal(scores.worth, 2)],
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
