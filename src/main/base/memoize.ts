/** Remembers the results for the `most` inputs that were used last. */
export function memoize<Input, Result extends object>(
  compute: (input: Input) => Result,
  most: number,
  keyOf: (input: Input) => unknown = (input) => input,
): (input: Input) => Result {
  const results = new Map<unknown, Result>();
  return (input) => {
    const key = keyOf(input);
    const result = results.get(key) ?? compute(input);
    results.delete(key);
    results.set(key, result);
    if (results.size > most) results.delete(results.keys().next().value);
    return result;
  };
}
