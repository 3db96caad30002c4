import { Fragment } from 'react';
import type { Explanation } from '../../../shared/lab.ts';
import { FAINT, shading } from '../../lab/explain/shading.ts';
import { type NetworkScore, effectOf } from '../../lab/figures.ts';

/** More marks than these would hide the words that matter. */
const MOST_MARKS = { up: 4, down: 3 };

/** A post's text, with the words that most lifted and lowered a score marked. */
export function MarkedText({ explanation, score }: { explanation: Explanation; score: NetworkScore }) {
  const { post, outcome } = explanation;
  const effects = explanation.words
    .map(({ from, to, without }) => ({ from, to, ...effectOf(score, outcome, without) }))
    .filter(({ size }) => Math.abs(size) >= FAINT)
    .toSorted((a, b) => Math.abs(b.size) - Math.abs(a.size));
  const marked = Object.entries(MOST_MARKS)
    .flatMap(([way, most]) => effects.filter((effect) => effect.way === way).slice(0, most))
    .toSorted((a, b) => a.from - b.from);
  return (
    <>
      {marked.map((word, index) => (
        <Fragment key={word.from}>
          {post.text.slice(marked[index - 1]?.to ?? 0, word.from)}
          <mark title={word.text} {...shading(word, marked)}>
            {post.text.slice(word.from, word.to)}
          </mark>
        </Fragment>
      ))}
      {post.text.slice(marked.at(-1)?.to ?? 0)}
    </>
  );
}
