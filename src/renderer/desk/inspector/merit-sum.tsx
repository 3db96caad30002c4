import type { Card } from '../../../shared/contract/queues.ts';
import { ADJUSTMENT_LABELS, meritOf, sumOf } from '../../../shared/merit.ts';
import { decimal, signed } from '../../lab/figures.ts';

const shown = (value: number) => Number(value.toFixed(2));

/** What is added to a post's worth to give the figure that orders Best. */
export function MeritSum({ card: { scores, adjustments } }: { card: Card }) {
  const total = meritOf(scores) + sumOf(adjustments);
  // The likes take up the rounding, so that the figures add up as they are shown.
  const forLikes = adjustments.reduce((rest, { amount }) => rest - shown(amount), shown(total) - shown(scores.worth));
  const terms = [
    ['For its predicted likes', signed(forLikes, 2)],
    ...adjustments.map(({ reason, amount }) => [ADJUSTMENT_LABELS[reason], signed(amount, 2)]),
    ['Best is ordered by', decimal(total, 2)],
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
