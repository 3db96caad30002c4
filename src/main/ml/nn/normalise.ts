import type { Random } from '../../base/random.ts';
import type { Layer } from './layers.ts';
import { Matrix } from './matrix.ts';
import { Parameter } from './parameter.ts';

const EPSILON = 1e-4;
const MOMENTUM = 0.01;

/** Batch normalisation (Ioffe and Szegedy, 2015). Serving uses the running statistics. */
export class BatchNorm implements Layer {
  readonly parameters: Record<'gain' | 'shift' | 'mean' | 'deviation', Parameter>;
  readonly #normal: Matrix;
  readonly #y: Matrix;
  readonly #dx: Matrix;
  readonly #deviation: Float32Array;
  #batches = 0;
  #byBatch = false;

  constructor(width: number) {
    this.parameters = {
      gain: new Parameter('bias', [width], 1),
      shift: new Parameter('bias', [width]),
      mean: new Parameter('statistic', [width]),
      deviation: new Parameter('statistic', [width], 1),
    };
    this.#normal = new Matrix(width);
    this.#y = new Matrix(width);
    this.#dx = new Matrix(width);
    this.#deviation = new Float32Array(width);
  }

  forward({ rows, columns, size, data: x }: Matrix, training?: Random): Matrix {
    const { gain, shift, mean: means, deviation: deviations } = this.parameters;
    const normal = this.#normal.resize(rows).data;
    const y = this.#y.resize(rows).data;
    // A plain average at first, so that a short run leaves right statistics too.
    const momentum = training ? Math.max(MOMENTUM, 1 / ++this.#batches) : 0;
    this.#byBatch = training !== undefined;
    for (let c = 0; c < columns; c++) {
      let mean = means.data[c]!;
      let deviation = deviations.data[c]!;
      if (training) {
        let sum = 0;
        let squares = 0;
        for (let i = c; i < size; i += columns) sum += x[i]!;
        mean = sum / rows;
        for (let i = c; i < size; i += columns) squares += (x[i]! - mean) * (x[i]! - mean);
        deviation = Math.sqrt(squares / rows + EPSILON);
        means.data[c]! += momentum * (mean - means.data[c]!);
        deviations.data[c]! += momentum * (deviation - deviations.data[c]!);
      }
      this.#deviation[c] = deviation;
      for (let i = c; i < size; i += columns) {
        normal[i] = (x[i]! - mean) / deviation;
        y[i] = normal[i]! * gain.data[c]! + shift.data[c]!;
      }
    }
    return this.#y;
  }

  backward({ rows, columns, size, data: dy }: Matrix): Matrix {
    const { gain, shift } = this.parameters;
    const normal = this.#normal.data;
    const dx = this.#dx.resize(rows).data;
    // A row's part in the statistics.
    const rowShare = this.#byBatch ? 1 / rows : 0;
    for (let c = 0; c < columns; c++) {
      let dShift = 0;
      let dGain = 0;
      for (let i = c; i < size; i += columns) {
        dShift += dy[i]!;
        dGain += dy[i]! * normal[i]!;
      }
      shift.gradient[c]! += dShift;
      gain.gradient[c]! += dGain;
      const scale = gain.data[c]! / this.#deviation[c]!;
      for (let i = c; i < size; i += columns) dx[i] = scale * (dy[i]! - (dShift + normal[i]! * dGain) * rowShare);
    }
    return this.#dx;
  }
}

/** Gives each input a mean of 0 and a deviation of 1. The two halves of an embedding differ tenfold in scale. */
export class Standardiser {
  readonly parameters: Record<'mean' | 'scale', Parameter>;

  constructor(width: number) {
    this.parameters = { mean: new Parameter('statistic', [width]), scale: new Parameter('statistic', [width], 1) };
  }

  fit(samples: readonly ArrayLike<number>[]) {
    if (samples.length === 0) return;
    const { mean, scale } = this.parameters;
    for (let c = 0; c < mean.data.length; c++) {
      const centre = samples.reduce((sum, sample) => sum + sample[c]!, 0) / samples.length;
      const variance = samples.reduce((sum, sample) => sum + (sample[c]! - centre) ** 2, 0) / samples.length;
      mean.data[c] = centre;
      scale.data[c] = 1 / Math.sqrt(variance + EPSILON);
    }
  }

  /** Writes a row of `into`. An absent input becomes the mean, which is zero. */
  write(values: ArrayLike<number> | undefined, into: Matrix, row: number, gain = 1) {
    const { data, columns } = into;
    const start = row * columns;
    if (!values || gain === 0) return void data.fill(0, start, start + columns);
    const mean = this.parameters.mean.data;
    const scale = this.parameters.scale.data;
    for (let c = 0; c < columns; c++) data[start + c] = (values[c]! - mean[c]!) * scale[c]! * gain;
  }
}
