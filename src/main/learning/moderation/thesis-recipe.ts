import { ownWords } from '../../base/text/entities.ts';
import { sigmoid } from '../../ml/nn/layers.ts';
import { SparseMatrix } from '../../ml/nn/matrix.ts';
import { Optimiser } from '../../ml/nn/optimiser.ts';
import { RowSum } from '../../ml/nn/row-sum.ts';

const STEPS = 200;
const STOP_WORDS = new Set(
  `about above after again against all also am an and any are as at be because been before being below between both but
  by can could do down during each even ever every few for from further get go had has have he her here hers herself him
  himself his how if in into is it its itself may me might more most much must my myself never no nor not now of off on
  once one only or other our ours out over own re same see she should so some still such than that the their them
  themselves then there these they this those through to too under until up us very was we well were what when where which
  while who whom why will with would yet you your yours yourself`.split(/\s+/),
);

const termsOf = (text: string) =>
  (
    ownWords(text)
      .toLowerCase()
      .match(/[\p{L}\p{N}_]{2,}/gu) ?? []
  ).filter((word) => !STOP_WORDS.has(word));

/**
 * The published moderator (Liu, 2022), kept as a baseline: TF-IDF of words, without links, tags, mentions or stop
 * words, under logistic regression with an L2 penalty of 1. Returns the chance that each text is toxic.
 */
export function fitThesisRecipe(rows: readonly { text: string; toxic: boolean }[]): (texts: string[]) => number[] {
  const documents = rows.map(({ text }) => termsOf(text));
  const frequencies = Map.groupBy(
    documents.flatMap((terms) => [...new Set(terms)]),
    (term) => term,
  );
  const vocabulary = new Map(
    [...frequencies].map(([term, uses], i) => [
      term,
      { index: i + 1, idf: Math.log((1 + rows.length) / (1 + uses.length)) + 1 },
    ]),
  );

  function tfidf(texts: string[][]): SparseMatrix {
    const x = new SparseMatrix();
    for (const terms of texts) {
      const known = Map.groupBy(
        terms.flatMap((term) => vocabulary.get(term) ?? []),
        ({ index }) => index,
      );
      const entries = [...known].map(([index, uses]) => ({ index, value: uses.length * uses[0]!.idf }));
      const length = Math.sqrt(entries.reduce((sum, { value }) => sum + value ** 2, 0));
      // Row 0 of the table is the intercept.
      x.add(0);
      for (const { index, value } of entries) x.add(index, value / length);
      x.endRow();
    }
    return x;
  }

  const model = new RowSum(vocabulary.size + 1, 1, 'weight');
  const optimiser = new Optimiser(model.parameters, { learningRate: 0.5 });
  const { data: weights, gradient } = model.parameters.table;
  const x = tfidf(documents);
  for (let step = 0; step < STEPS; step++) {
    const errors = model.forward(x);
    rows.forEach(({ toxic }, i) => (errors.data[i] = sigmoid(errors.data[i]!) - Number(toxic)));
    model.accumulate(errors);
    for (let i = 1; i < weights.length; i++) gradient[i]! += weights[i]!;
    optimiser.step(1 - step / STEPS);
  }
  return (texts) => Array.from(model.forward(tfidf(texts.map(termsOf))).data.subarray(0, texts.length), sigmoid);
}
