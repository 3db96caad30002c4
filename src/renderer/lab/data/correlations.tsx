import * as Plot from '@observablehq/plot';
import { useMemo } from 'react';
import type { DataStudy } from '../../../shared/lab-statistics.ts';
import { Panel } from '../../ui/panel.tsx';
import { Chart, DIVERGING } from '../../ui/plot.tsx';
import { rem } from '../chart-parts.ts';
import { decimal } from '../figures.ts';
import { Lacking } from '../panel-parts.tsx';

const short = (name: string) => name.replace(' of day (UTC)', '');

export function Correlations({ study: { correlations, lacking } }: { study: DataStudy }) {
  const options = useMemo((): Plot.PlotOptions => {
    const names = [...new Set(correlations.map(({ a }) => a))];
    const pairs = correlations.filter(({ a, b }) => a !== b);
    const axis = { label: null, tickSize: 0, tickFormat: short };
    const text = ({ r }: { r: number }) => decimal(r, 2).replace('0.', '.').replace('−.00', '.00');
    return {
      height: rem(5.5 + Math.min(22, 3.4 * (names.length - 1))),
      marginTop: 0,
      marginRight: 0,
      marginLeft: rem(7.2),
      marginBottom: rem(5.5),
      padding: 0.06,
      x: { ...axis, domain: names.slice(0, -1), tickRotate: -45 },
      y: { ...axis, domain: names.slice(1) },
      color: { type: 'linear', domain: [-1, 0, 1], range: DIVERGING },
      marks: [
        Plot.cell(pairs, { x: 'a', y: 'b', fill: 'r', rx: 2 }),
        Plot.text(pairs, {
          x: 'a',
          y: 'b',
          text,
          fill: 'var(--ink)',
          title: ({ a, b, r }) => `${a} and ${b}: ${decimal(r)}`,
        }),
      ],
    };
  }, [correlations]);
  return (
    <Panel
      title="Correlations"
      about="Pearson’s r, from −1 (orange) to 1 (blue). Likes, reposts and profile counts are on a log scale."
    >
      {correlations.length > 1 ? (
        <Chart label="The correlation of each pair of features" options={options} />
      ) : (
        <Lacking>Fewer than two fields vary in these posts.</Lacking>
      )}
      {lacking.length > 0 && <p className="note">Absent or never varying here: {lacking.join(', ')}.</p>}
    </Panel>
  );
}
