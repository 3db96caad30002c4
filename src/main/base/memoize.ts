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

/** A few long texts would take more memory than all the rest. */
const LONGEST_REMEMBERED = 2000;

/** For work so brief that keeping an order of use would cost as much: it forgets all once it has `most` results. */
export function memoizeText<Result extends {}>(compute: (text: string) => Result, most: number) {
  const results = new Map<string, Result>();
  return (text: string): Result => {
    if (text.length > LONGEST_REMEMBERED) return compute(text);
    let result = results.get(text);
    if (result === undefined) {
      if (results.size === most) results.clear();
      results.set(text, (result = compute(text)));
    }
    return result;
  };
}
