import type { Tensor } from '../model-files/tensor-file.ts';

/** Seven bits: without VNNI, the processor's sums of 8-bit products can overflow. */
export const WEIGHT_LEVELS = 64;
export const TABLE_LEVELS = 127;

export function transposed({ shape, data }: Tensor): Tensor {
  const [rows, columns] = shape as [number, number];
  const result = new Float32Array(data.length);
  for (let r = 0; r < rows; r++) for (let c = 0; c < columns; c++) result[c * rows + r] = data[r * columns + c]!;
  return { shape: [columns, rows], data: result };
}

/** Joins matrices, or vectors, along their last axis. */
export function sideBySide(parts: Tensor[]): Tensor {
  const { shape, data: first } = parts[0]!;
  const width = shape.at(-1)!;
  const data = new Float32Array(first.length * parts.length);
  for (let from = 0, to = 0; from < first.length; from += width) {
    for (const part of parts) data.set(part.data.subarray(from, from + width), width * to++);
  }
  return { shape: shape.with(-1, width * parts.length), data };
}

/** The reverse of `sideBySide`. */
export function splitColumns({ shape, data }: Tensor, count: number): Tensor[] {
  const width = shape.at(-1)! / count;
  return Array.from({ length: count }, (_, part) => {
    const values = new Float32Array(data.length / count);
    for (let to = 0, from = part * width; to < values.length; to += width, from += count * width) {
      values.set(data.subarray(from, from + width), to);
    }
    return { shape: shape.with(-1, width), data: values };
  });
}

/** Whole numbers within ±levels, and a scale for each row or each column. */
export function quantised({ shape, data }: Tensor, per: 'row' | 'column', levels: number) {
  const [rows, columns] = shape as [number, number];
  const [rowStep, columnStep] = per === 'row' ? [1, 0] : [0, 1];
  const scales = new Float32Array(per === 'row' ? rows : columns).fill(1e-12);
  for (let r = 0, i = 0; r < rows; r++) {
    for (let c = 0, s = r * rowStep; c < columns; c++, s += columnStep) {
      const size = Math.abs(data[i++]!);
      if (size > scales[s]!) scales[s] = size;
    }
  }
  const inverses = scales.map((largest) => levels / largest);
  const values = new Int8Array(data.length);
  for (let r = 0, i = 0; r < rows; r++) {
    // Truncating a positive number is several times quicker than Math.round.
    for (let c = 0, s = r * rowStep; c < columns; c++, i++, s += columnStep) {
      values[i] = ((data[i]! * inverses[s]! + 128.5) | 0) - 128;
    }
  }
  return { values, scales: scales.map((largest) => largest / levels) };
}
