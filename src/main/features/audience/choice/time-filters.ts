import type { Random } from '../../../base/random.ts';
import { Parameter } from '../../../ml/nn/parameter.ts';
import { RECENT_PERIODS } from '../log/history.ts';

const LEAK = 0.01;
const PATTERNS = 2 ** RECENT_PERIODS;

/** E^H = LeakyReLU(E^T w_h). A row of E^T is one of 2^T patterns, so the result is kept as a table of them. */
export class TimeFilters {
  readonly parameters: { weight: Parameter }; // H × T
  readonly table: Float32Array; // 2^T × H
  readonly dTable: Float32Array;
  readonly #filters: number;

  constructor(filters: number, random?: Random) {
    this.#filters = filters;
    this.parameters = { weight: new Parameter('weight', [filters, RECENT_PERIODS]).randomise(0.5, random) };
    // A filter that starts below zero on every pattern would hardly learn.
    this.parameters.weight.data.forEach((value, i, data) => (data[i] = Math.abs(value)));
    this.table = new Float32Array(PATTERNS * filters);
    this.dTable = new Float32Array(PATTERNS * filters);
  }

  refresh() {
    const { data } = this.parameters.weight;
    this.table.fill(0);
    this.#eachTerm((entry, weight) => (this.table[entry]! += data[weight]!));
    this.table.forEach((sum, entry) => (this.table[entry] = Math.max(sum, LEAK * sum)));
  }

  backward() {
    const { gradient } = this.parameters.weight;
    this.#eachTerm((entry, weight) => (gradient[weight]! += this.dTable[entry]! * (this.table[entry]! > 0 ? 1 : LEAK)));
    this.dTable.fill(0);
  }

  #eachTerm(visit: (entry: number, weight: number) => void) {
    for (let pattern = 1; pattern < PATTERNS; pattern++) {
      for (let t = 0; t < RECENT_PERIODS; t++) {
        if (pattern & (1 << t))
          for (let h = 0; h < this.#filters; h++) visit(pattern * this.#filters + h, h * RECENT_PERIODS + t);
      }
    }
  }
}
