import { type Appraisal, Cause, type Causes, type Contributions } from '../../shared/worth.ts';

/** The parts of an appraisal that nothing is sorted or filtered by. They are stored as one row of floats. */
export type Explanation = Pick<Appraisal, 'why' | 'worthAttention' | 'causes'>;

const FLOATS = 18;

const listOf = ({ base, text, categorical, numerical }: Contributions) => [base, text, categorical, numerical];

/** The order is stored: never change it. */
export function packExplanation({ why, worthAttention: weights, causes }: Explanation): Uint8Array {
  const floats = Float32Array.of(
    ...listOf(why.worth),
    ...listOf(why.engagement),
    weights.text,
    weights.categorical,
    weights.numerical,
    ...Cause.options.map((cause) => causes[cause]),
  );
  return new Uint8Array(floats.buffer);
}

/** Without bytes, all is zero. */
export function unpackExplanation(bytes?: Uint8Array | null): Explanation {
  const floats = (bytes ? new Float32Array(new Uint8Array(bytes).buffer) : new Float32Array(FLOATS)).values();
  const next = () => floats.next().value!;
  const groups = () => ({ text: next(), categorical: next(), numerical: next() });
  return {
    why: { worth: { base: next(), ...groups() }, engagement: { base: next(), ...groups() } },
    worthAttention: groups(),
    causes: Object.fromEntries(Cause.options.map((cause) => [cause, next()])) as Causes,
  };
}
