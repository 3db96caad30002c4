import type { Features } from '../../football/weights.ts';

export interface Example {
  /** The log-odds of a yes are the lowest of these answers'. */
  questions: Features[];
  isYes: boolean;
  weight: number;
}

export interface Prior {
  /** An L2 penalty pulls the weight towards `mean`. */
  mean: number;
  penalty: number;
  /** With 1 the weight is kept at or above 0; with -1, at or below. */
  sign?: number;
}

const STEPS = 150;
const RATE = 0.15;

/** Logistic regression by Adam on the whole batch, so the same examples always give the same weights. */
export function fitLogistic(examples: Example[], priors: ReadonlyMap<string, Prior>): Map<string, number> {
  const names = [...priors.keys()];
  const columns = new Map(names.map((name, column) => [name, column]));
  const rows = examples.map(({ questions }) => questions.map((features) => packed(features, columns)));
  const priorOf = [...priors.values()];
  const weights = Float64Array.from(priorOf, ({ mean }) => mean);
  const [momentum, variance] = [new Float64Array(names.length), new Float64Array(names.length)];

  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight, i) => priorOf[i]!.penalty * (weight - priorOf[i]!.mean));
    for (let n = 0; n < rows.length; n++) addGradient(gradient, rows[n]!, examples[n]!, weights);
    for (let i = 0; i < weights.length; i++) {
      momentum[i] = 0.9 * momentum[i]! + 0.1 * gradient[i]!;
      variance[i] = 0.99 * variance[i]! + 0.01 * gradient[i]! ** 2;
      const direction = momentum[i]! / (1 - 0.9 ** step) / (Math.sqrt(variance[i]! / (1 - 0.99 ** step)) + 1e-9);
      weights[i]! -= RATE * (1 - step / STEPS) * direction;
      if (weights[i]! * (priorOf[i]!.sign ?? 0) < 0) weights[i] = 0;
    }
  }
  return new Map(names.map((name, i) => [name, Number(weights[i]!.toFixed(2))]));
}

interface Row {
  columns: Uint16Array;
  amounts: Float32Array;
}

function packed(features: Features, columns: Map<string, number>): Row {
  const known = [...features].filter(([name]) => columns.has(name));
  return {
    columns: Uint16Array.from(known, ([name]) => columns.get(name)!),
    amounts: Float32Array.from(known, ([, amount]) => amount),
  };
}

function addGradient(gradient: Float64Array, questions: Row[], { isYes, weight }: Example, weights: Float64Array) {
  let lowest = questions[0]!;
  let logOdds = Infinity;
  for (const row of questions) {
    let sum = 0;
    for (let i = 0; i < row.columns.length; i++) sum += row.amounts[i]! * weights[row.columns[i]!]!;
    if (sum >= logOdds) continue;
    lowest = row;
    logOdds = sum;
  }
  const error = weight * (1 / (1 + Math.exp(-logOdds)) - Number(isYes));
  for (let i = 0; i < lowest.columns.length; i++) gradient[lowest.columns[i]!]! += error * lowest.amounts[i]!;
}
