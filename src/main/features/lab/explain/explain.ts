import type { Explanation, Outcome } from '../../../../shared/lab.ts';
import type { Encoder } from '../../../ml/encoder/encoder.ts';
import { Scorer } from '../../../ranking/scorer.ts';
import { FIELDS, type Subject, cutSpan } from './fields.ts';
import { sentencesOf } from './sentence.ts';

/** Each word costs a pass of the encoder. */
export const MOST_WORDS = 60;

const outcomeOf = ({ worth, engagement, toxicity, sentiment }: Outcome): Outcome => ({
  worth,
  engagement,
  toxicity,
  sentiment,
});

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
  /** As the model lists it, so that every screen shows one value. */
  const shown = (of: Subject, name: string) =>
    models.engagement.describe(of.post, of.record).find((feature) => feature.name === name)?.value;
  const features = FIELDS.flatMap(({ name, set }) => {
    const [value, usual] = [shown(subject, name), typicalValues.get(name)];
    const variant = value !== undefined && usual !== undefined && set(subject, usual);
    const typical = variant && shown(variant, name);
    return variant && typical && typical !== value ? { name, value, typical, variant } : [];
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
  const { why, attention, worthAttention, causes, lane } = own;
  const effects = {
    post,
    causes,
    outcome: outcomeOf(own),
    words: words.map(measured),
    features: features.map(measured),
  };
  const unmeasured = spans.length - words.length;
  return { ...effects, ...sentencesOf(effects), why, attention, worthAttention, lane, unmeasured };
}
