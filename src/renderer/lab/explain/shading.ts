import type { CSSProperties } from 'react';

/** Smaller effects are not drawn. */
export const FAINT = 0.02;
/** The colours never make a smaller effect look strong. */
const FULL = 0.12;

/** The attributes that colour an effect, by its size against the largest of its kind. */
export function shading({ size, way }: { size: number; way?: string }, among: { size: number }[]) {
  const strength = Math.abs(size) / Math.max(FULL, ...among.map((other) => Math.abs(other.size)));
  return { 'data-way': way, style: { '--strength': strength } as CSSProperties };
}
