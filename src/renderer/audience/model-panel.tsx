import { lineY } from '@observablehq/plot';
import { useMemo } from 'react';
import type { ChoiceReport, Variant } from '../../shared/contract/audience.ts';
import { count, plural } from '../text/format.ts';
import { Notice } from '../ui/notice.tsx';
import { Chart, SERIES } from '../ui/plot.tsx';
import { Panel } from './panel.tsx';

export const VARIANT_NAMES: Record<Variant, string> = {
  best: 'Choice network',
  published: 'Network as published',
  logistic: 'Logistic regression',
};

export function ModelPanel({ report, simulated }: { report: ChoiceReport; simulated: boolean }) {
  const { variant, baseline, viewers, viewersLeftOut, periods, testPeriods, curve } = report;
  const options = useMemo(() => {
    const points = curve.map(({ validation }, index) => ({ epoch: index + 1, loss: validation }));
    return {
      height: 150,
      marginLeft: 50,
      marginBottom: 38,
      x: { label: 'Epoch', tickFormat: 'd', interval: 1, type: 'linear' as const },
      y: { label: 'Validation loss', grid: true, ticks: 4, nice: true },
      marks: [lineY(points, { x: 'epoch', y: 'loss', stroke: SERIES[0], marker: 'dot' })],
    };
  }, [curve]);
  const rows = [[VARIANT_NAMES[variant], report] as const, ['Baseline regression', baseline] as const];
  const about = `On the last ${count(testPeriods)} of ${count(periods)} periods, which neither had seen. ${plural(viewers, 'viewer')}, and ${count(viewersLeftOut)} left out for little activity.`;
  return (
    <Panel title="The network against the baseline" about={about} simulated={simulated}>
      <table className="audience-table">
        <thead>
          <tr>
            <th>Model</th>
            <th className="figure">AUC (higher is better)</th>
            <th className="figure">Cross-entropy (lower)</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, { auc, crossEntropy }]) => (
            <tr key={name}>
              <td>{name}</td>
              <td className="figure">{auc?.toFixed(3) ?? '–'}</td>
              <td className="figure">{crossEntropy.toFixed(3)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {report.crossEntropy > baseline.crossEntropy && (
        <Notice tone="warning">The baseline did better. Train a logistic regression, or log for longer.</Notice>
      )}
      <Chart label="Validation loss after each epoch" options={options} />
    </Panel>
  );
}
