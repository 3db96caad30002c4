import type { RenderFunction, ScaleOptions } from '@observablehq/plot';
import { type D3BrushEvent, brush, brushX } from 'd3-brush';
import { create, pointer } from 'd3-selection';
import { Attention } from '../../shared/worth.ts';
import { capital, compact } from '../text/format.ts';
import { likes } from './figures.ts';

export const WEIGHTS = Attention.keyof().options;
export const WEIGHT_COLOURS = Object.fromEntries(WEIGHTS.map((name) => [capital(name), `var(--${name})`]));

/** The console's type grows on a large screen, and a chart's height and margins must follow. */
export const rem = (size: number) => size * parseFloat(getComputedStyle(document.documentElement).fontSize);

export const frame = (height: number, marginLeft = 3.2) => ({
  height: rem(height),
  marginLeft: rem(marginLeft),
  marginRight: rem(1),
  marginTop: rem(1.9),
  marginBottom: rem(3),
});

export const across = (label: string, more?: ScaleOptions): ScaleOptions => ({
  label,
  labelAnchor: 'center',
  labelArrow: 'none',
  tickSize: 3,
  ...more,
});

export const upward = (label: string, more?: ScaleOptions): ScaleOptions => ({
  label,
  labelAnchor: 'top',
  labelArrow: 'none',
  grid: true,
  ticks: 4,
  tickSize: 0,
  ...more,
});

export const POSTS_AXIS = upward('Posts', { ticks: 3, tickFormat: compact });
export const SHARES: ScaleOptions = { domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: '.0%' };

/** For values in log10(likes + 1): the ticks stand at round numbers of likes. */
export function likesScale(most: number): ScaleOptions {
  const round = most < 2.2 ? [0, 1, 3, 10, 30, 100] : [0, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7];
  return {
    domain: [0, most],
    ticks: round.map((value) => Math.log10(value + 1)).filter((tick) => tick <= most),
    tickFormat: likes,
  };
}

export type Range = [number, number];

/** A mark that lets a drag or a click choose whole steps of x and, if `both`, of y. */
export const chooser =
  (step: number, both: boolean, onChoose: (x: Range, y: Range) => void): RenderFunction =>
  (_index, { scales }, _values, { width, height, marginLeft, marginRight, marginTop, marginBottom }) => {
    const layer = create('svg').append('g').remove();
    function rangeOf(axis: 'x' | 'y', pixels: number[]): Range {
      const steps = pixels.map((pixel) => Math.floor(scales[axis]!.invert!(pixel) / step));
      return [Math.max(0, Math.min(...steps)) * step, (Math.max(...steps) + 1) * step];
    }
    function onEnd({ selection, sourceEvent }: D3BrushEvent<unknown>) {
      const ends = selection ?? [pointer(sourceEvent, layer.node())];
      const along = (axis: number) => ends.map((end) => (Array.isArray(end) ? end[axis]! : end));
      onChoose(rangeOf('x', along(0)), rangeOf('y', along(1)));
    }
    const behaviour = (both ? brush<undefined>() : brushX<undefined>()).on('end', onEnd).extent([
      [marginLeft, marginTop],
      [width - marginRight, height - marginBottom],
    ]);
    return layer.call(behaviour).node();
  };
