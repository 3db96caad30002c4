import { hash } from 'node:crypto';

export type Split = 'train' | 'validation' | 'test';

/** 80/10/10 by a hash of the row's id (or its text, if it has none), so a row never changes sides. */
export function splitOf(key: string): Split {
  const digit = Number.parseInt(hash('sha256', key).slice(0, 8), 16) % 10;
  if (digit === 1) return 'test';
  return digit === 2 ? 'validation' : 'train';
}

export type Splits<Row> = Record<Split, Row[]>;

export function splitRows<Row>(rows: readonly Row[], sideOf: (row: Row) => Split): Splits<Row> {
  return { train: [], validation: [], test: [], ...Object.groupBy(rows, sideOf) };
}
