// Loops over spans of two arrays, which begin at `xAt`, `yAt` and so on.

export function dot(x: Float32Array, xAt: number, y: Float32Array, yAt: number, length: number): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += x[xAt + i]! * y[yAt + i]!;
  return sum;
}

export function addScaled(
  into: Float32Array,
  intoAt: number,
  scale: number,
  x: Float32Array,
  xAt: number,
  length: number,
) {
  for (let i = 0; i < length; i++) into[intoAt + i]! += scale * x[xAt + i]!;
}
