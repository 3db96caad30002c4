import * as Plot from '@observablehq/plot';
import { useMemo } from 'react';
import type { Distribution } from '../../../shared/lab-statistics.ts';
import { compact, count } from '../../text/format.ts';
import { Panel } from '../../ui/panel.tsx';
import { Chart } from '../../ui/plot.tsx';
import { POSTS_AXIS, across, frame } from '../chart-parts.ts';
import { Lacking } from '../panel-parts.tsx';

const MOST_TICKS = 7;

export function Distributions({ distributions }: { distributions: Distribution[] }) {
  const { present = [], absent = [] } = Object.groupBy(distributions, ({ posts }) => (posts ? 'present' : 'absent'));
  return (
    <Panel
      title="Distributions"
      about="Likes, and each feature that the model reads. A bar runs from its label up to the next."
    >
      <div className="lab-distributions">
        {present.map((distribution) => (
          <Bars key={distribution.name} distribution={distribution} />
        ))}
      </div>
      {absent.length > 0 && <Lacking>These posts do not give: {absent.map(({ name }) => name).join(', ')}.</Lacking>}
    </Panel>
  );
}

function Bars({ distribution: { name, median, bars } }: { distribution: Distribution }) {
  const options = useMemo((): Plot.PlotOptions => {
    const labels = bars.map(({ label }) => label);
    const stride = Math.ceil(labels.length / (labels.some(({ length }) => length > 3) ? 5 : MOST_TICKS));
    return {
      ...frame(9.5, 3),
      x: across(name, { type: 'band', domain: labels, ticks: labels.filter((_, index) => index % stride === 0) }),
      y: POSTS_AXIS,
      marks: [
        Plot.barY(bars, {
          x: 'label',
          y: 'posts',
          fill: 'var(--raises)',
          title: ({ label, posts }) => `${label}: ${count(posts)} posts`,
        }),
        Plot.ruleY([0], { strokeOpacity: 0.4 }),
        median === undefined ? null : Plot.text([`median ${compact(median)}`], { frameAnchor: 'top-right', dy: -18 }),
      ],
    };
  }, [name, median, bars]);
  return <Chart label={`Posts by ${name.toLowerCase()}`} options={options} />;
}
