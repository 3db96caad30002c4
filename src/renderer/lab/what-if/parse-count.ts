const MULTIPLES: Record<string, number> = { '': 1, k: 1e3, m: 1e6, b: 1e9, bn: 1e9 };
const COUNT = /^(\d{1,3}(?:[, ]\d{3})+|\d+)(\.\d+)?\s*(k|m|bn?)?$/i;

/** A count as people write it: "1500", "1,500" or "1.5K". Undefined for anything else, such as "1.500". */
export function parseCount(typed: string): number | undefined {
  const [, whole, fraction = '', suffix = ''] = COUNT.exec(typed.trim()) ?? [];
  if (!whole || (fraction && !suffix)) return undefined;
  return Math.round(Number(whole.replace(/\D/g, '') + fraction) * MULTIPLES[suffix.toLowerCase()]!);
}
