const disjunction = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** Such as "a, b or c". */
export const anyOf = (choices: readonly string[]) => disjunction.format(choices);
