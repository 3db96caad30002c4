import type { Explanation, Outcome } from '../../../../shared/lab.ts';
import type { Encoder } from '../../../ml/encoder/encoder.ts';
import { Scorer } from '../../../ranking/scorer.ts';
import { FIELDS, type Subject, cutSpan } from './fields.ts';
import { sentenceOf } from './sentence.ts';

/** Each word costs a pass of the encoder. */
export const MOST_WORDS = 60;

const outcomeOf = ({ engagement, toxicity, sentiment }: Outcome): Outcome => ({ engagement, toxicity, sentiment });

/** Measures effects by rescoring: once without each word, and once with each field at its typical value. */
export async function explain(
  subject: Subject,
  typicalValues: ReadonlyMap<string, number>,
  { models, terms }: Pick<Scorer, 'models' | 'terms'>,
  encoder: Encoder | undefined,
): Promise<Explanation> {
  const { post } = subject;
  const spans = [...post.text.matchAll(/\S+/g)].map(({ index, 0: word }) => ({ from: index, to: index + word.length }));
  const words = spans.slice(0, MOST_WORDS).map((span) => ({
    ...span,
    variant: { ...subject, post: { ...post, text: cutSpan(post.text, span.from, span.to) } },
  }));
  const features = FIELDS.flatMap(({ name, of, set, show }) => {
    const [value, typical] = [of(subject), typicalValues.get(name)];
    if (value === undefined || typical === undefined || show(value) === show(typical)) return [];
    const variant = set(subject, typical);
    return variant ? { name, value: show(value), typical: show(typical), variant } : [];
  });

  const variants = [subject, ...[...words, ...features].map(({ variant }) => variant)];
  const posts = variants.map((variant) => ({ ...variant.post }));
  const scorer = new Scorer({ models, terms, recordOf: (each) => variants[posts.indexOf(each)]!.record });
  const scores = await scorer.scoreBest(posts, encoder);
  const measured = <Change extends { variant: Subject }>({ variant, ...change }: Change) => ({
    ...change,
    without: outcomeOf(scores[variants.indexOf(variant)]!),
  });

  const own = scores[0]!;
  const effects = { post, outcome: outcomeOf(own), words: words.map(measured), features: features.map(measured) };
  return {
    ...effects,
    attention: own.attention,
    meanAttention: models.engagement.meanAttention,
    lane: own.lane,
    unmeasured: spans.length - words.length,
    sentence: sentenceOf(effects),
  };
}
