/**
 * Pairs two lists that are in the same order, one to one and keeping that order: as many pairs as can be made,
 * and then the cheapest. `cost` runs from 0 to 1, and is absent for two that cannot be a pair.
 */
export function pairUp<A, B>(first: A[], second: B[], cost: (a: A, b: B) => number | undefined): Map<A, B> {
  const gain = (i: number, j: number) => 2 - (cost(first[i]!, second[j]!) ?? Infinity);
  // best[i][j] is the most that first[i…] and second[j…] can gain.
  const best = Array.from({ length: first.length + 1 }, () => new Float64Array(second.length + 1));
  for (let i = first.length - 1; i >= 0; i--) {
    for (let j = second.length - 1; j >= 0; j--) {
      best[i]![j] = Math.max(best[i + 1]![j]!, best[i]![j + 1]!, best[i + 1]![j + 1]! + gain(i, j));
    }
  }
  const pairs = new Map<A, B>();
  for (let i = 0, j = 0; i < first.length && j < second.length;) {
    if (best[i]![j] === best[i + 1]![j + 1]! + gain(i, j)) pairs.set(first[i++]!, second[j++]!);
    else if (best[i]![j] === best[i + 1]![j]) i++;
    else j++;
  }
  return pairs;
}
