import * as Plot from '@observablehq/plot';
import { useMemo } from 'react';
import type { Curve } from '../../../shared/models.ts';
import { Chart } from '../../ui/plot.tsx';
import { across, frame, upward } from '../chart-parts.ts';

export const CURVE_COLOURS = { 'Training (dashed)': 'var(--lowers)', Validation: 'var(--raises)' };

interface CurveProps {
  name: string;
  curve: Curve;
  unit?: string;
  /** For curves that are to be compared. */
  domain?: [number, number];
}

export function LossCurve({ name, curve, unit = 'Loss', domain }: CurveProps) {
  const [least, most] = domain ?? [];
  const options = useMemo((): Plot.PlotOptions => {
    const x = (_: unknown, index: number) => index + 1;
    const stride = Math.ceil(curve.length / 6);
    const line = (y: string, stroke: string, strokeDasharray?: string) => [
      Plot.line(curve, { x, y, stroke, strokeDasharray, clip: true }),
      Plot.dot(curve, { x, y, fill: stroke, r: 2, filter: (epoch) => epoch[y] <= (most ?? Infinity) }),
    ];
    return {
      ...frame(10, 3.4),
      x: across('Epoch', { ticks: curve.map(x).filter((epoch) => epoch % stride === 0), tickFormat: 'd', inset: 6 }),
      y: upward(unit, { nice: true, ticks: 3, domain: least === undefined ? undefined : [least, most] }),
      marks: [line('training', 'var(--lowers)', '4 3'), line('validation', 'var(--raises)')],
    };
  }, [curve, unit, least, most]);
  return (
    <div>
      <h3>{name}</h3>
      <Chart label={`Training and validation loss by epoch: ${name}`} options={options} />
    </div>
  );
}
