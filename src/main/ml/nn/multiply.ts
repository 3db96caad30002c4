/**
 * c[i, j] += Σ_k a[i·aRow + k·aStep] · b[j·bRow + k·bStep], for c of rows × columns.
 * The strides let one kernel serve a layer's output and both its gradients. Tiles of 2 × 4 sums stay in registers,
 * and `| 0` spares each index a check for overflow.
 */
// prettier-ignore
export function multiplyInto(
  c: Float32Array, rows: number, columns: number, depth: number,
  a: Float32Array, aRow: number, aStep: number,
  b: Float32Array, bRow: number, bStep: number,
) {
  const tiledRows = rows & ~1, tiledColumns = columns & ~3, bRow2 = 2 * bRow, bRow3 = 3 * bRow;
  for (let i = 0; i < rows; i += 2) {
    for (let j = 0; j < tiledColumns; j += 4) {
      let s0 = 0, s1 = 0, s2 = 0, s3 = 0, t0 = 0, t1 = 0, t2 = 0, t3 = 0;
      const at = i * columns + j;
      if (i < tiledRows) {
        for (let k = 0, p = i * aRow, q = j * bRow; k < depth; k++, p = (p + aStep) | 0, q = (q + bStep) | 0) {
          const x = a[p]!, y = a[(p + aRow) | 0]!;
          const b0 = b[q]!, b1 = b[(q + bRow) | 0]!, b2 = b[(q + bRow2) | 0]!, b3 = b[(q + bRow3) | 0]!;
          s0 += x * b0; s1 += x * b1; s2 += x * b2; s3 += x * b3;
          t0 += y * b0; t1 += y * b1; t2 += y * b2; t3 += y * b3;
        }
        const below = at + columns;
        c[below]! += t0; c[below + 1]! += t1; c[below + 2]! += t2; c[below + 3]! += t3;
      } else {
        for (let k = 0, p = i * aRow, q = j * bRow; k < depth; k++, p = (p + aStep) | 0, q = (q + bStep) | 0) {
          const x = a[p]!;
          s0 += x * b[q]!; s1 += x * b[(q + bRow) | 0]!; s2 += x * b[(q + bRow2) | 0]!; s3 += x * b[(q + bRow3) | 0]!;
        }
      }
      c[at]! += s0; c[at + 1]! += s1; c[at + 2]! += s2; c[at + 3]! += s3;
    }
  }
  for (let j = tiledColumns; j < columns; j++) {
    for (let i = 0; i < rows; i++) {
      let sum = 0;
      for (let k = 0; k < depth; k++) sum += a[i * aRow + k * aStep]! * b[j * bRow + k * bStep]!;
      c[i * columns + j]! += sum;
    }
  }
}
