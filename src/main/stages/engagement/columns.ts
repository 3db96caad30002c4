// Ways to write features as the columns of a linear layer. Each `write` adds one row to `x`.
import { SparseMatrix } from '../../ml/nn/matrix.ts';
import type { Categorical, Facts, Numerical } from './features.ts';

export interface Columns {
  readonly x: SparseMatrix;
  readonly count: number;
  write(facts: Facts): void;
}

/** `add` writes one feature's entries, given the first of its columns. */
function columnsOf<Feature>(
  features: readonly Feature[],
  widthOf: (feature: Feature) => number,
  add: (x: SparseMatrix, first: number, feature: Feature, facts: Facts) => void,
): Columns {
  const x = new SparseMatrix();
  let count = 0;
  const firsts = features.map((feature) => (count += widthOf(feature)) - widthOf(feature));
  return {
    x,
    count,
    write(facts) {
      for (let i = 0; i < features.length; i++) add(x, firsts[i]!, features[i]!, facts);
      x.endRow();
    },
  };
}

/** From 0 to the feature's `steps`, if the source has the field. */
function positionOf({ of, scale, steps }: Numerical, facts: Facts): number | undefined {
  const value = of(facts);
  return value === undefined ? undefined : Math.min(steps, Math.max(0, scale(value)));
}

/** A column for each value, and a last one for "absent". */
export const oneHot = (features: readonly Categorical[]) =>
  columnsOf(
    features,
    ({ values }) => values.length + 1,
    (x, first, { values, of }, facts) => {
      const value = of(facts) ?? -1;
      x.add(first + (value >= 0 && value < values.length ? value : values.length));
    },
  );

/** A column for the value, and one that says that the source has it. */
export const linear = (features: readonly Numerical[]) =>
  columnsOf(
    features,
    () => 2,
    (x, first, feature, facts) => {
      const position = positionOf(feature, facts);
      if (position === undefined) return;
      x.add(first, (4 * position) / feature.steps);
      x.add(first + 1);
    },
  );

/**
 * A column for the value, and one for each step of its range, of which the two nearest share a weight of 1. With those,
 * a linear layer can follow any curve. An absent feature is all zeros.
 */
export const piecewise = (features: readonly Numerical[]) =>
  columnsOf(
    features,
    ({ steps }) => steps + 2,
    (x, first, feature, facts) => {
      const position = positionOf(feature, facts);
      if (position === undefined) return;
      const step = Math.floor(position);
      if (position > 0) x.add(first, (4 * position) / feature.steps);
      x.add(first + 1 + step, 1 + step - position);
      if (position > step) x.add(first + 2 + step, position - step);
    },
  );

/**
 * A column for the value, and one for each step, which fills as the value passes it. No column ever falls, so weights
 * of 0 or more give a curve that never falls.
 */
export const thermometer = (features: readonly Numerical[]) =>
  columnsOf(
    features,
    ({ steps }) => steps + 1,
    (x, first, feature, facts) => {
      const position = positionOf(feature, facts);
      if (!position) return;
      x.add(first, position / 4);
      for (let step = 0; step < position; step++) x.add(first + 1 + step, Math.min(1, position - step));
    },
  );
