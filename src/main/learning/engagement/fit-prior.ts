import { hashText } from '../../base/text/hashing.ts';
import { SparseMatrix } from '../../ml/nn/matrix.ts';
import { fitRidge } from '../../ml/nn/ridge.ts';
import { type MatchPrior, writeTerms } from '../../stages/engagement/match-prior.ts';
import type { EngagementSettings } from '../../stages/engagement/settings.ts';
import { History } from '../../stages/engagement/track-record.ts';
import { labelOf } from './levels.ts';
import type { Sample } from './samples.ts';
import { liftModel, prominentVoice, wordingModel } from './word-models.ts';

const FOLDS = 6;
/** A track record of a thousand likes a post. */
const PROMINENT = 3;

/**
 * Fits the prior to the match posts, and returns them as the desk would meet them: each with the wording, lift and track
 * record that the *other* matches give it. A single match is cut into parts instead.
 */
export function fitPrior(
  prior: MatchPrior,
  matches: readonly Sample[],
  others: readonly Sample[],
  settings: EngagementSettings,
): Sample[] {
  const { wording, lift, terms, share } = prior.parameters;
  const files = [...new Set(matches.map(({ file }) => file))];
  const folds = matches.map(({ file, post }) => (files.length > 1 ? files.indexOf(file) : hashText(post.id)) % FOLDS);
  const isNew = share.data[0] === 0;
  const prominent = others.filter(
    ({ post, record }) => post.author?.followers === undefined && (record?.meanLogLikes ?? 0) >= PROMINENT,
  );
  const teachers = { matches, prominent, bits: settings.hashBits };
  const voice = isNew ? prominentVoice(teachers) : undefined;
  const { fit: fitWording, counts } = wordingModel(teachers, wording.data, settings.wordingPenalty, voice);
  const fitLift = liftModel(teachers, lift.data);

  const met: Sample[] = [];
  const x = new SparseMatrix();
  for (const held of new Set(folds)) {
    const isKnown = folds.map((fold) => fold !== held);
    const history = new History();
    for (const { post } of matches.filter((_, row) => isKnown[row])) history.add(post);
    const [wordings, lifts] = [fitWording(isKnown).scores, fitLift(isKnown).scores];
    matches.forEach((sample, row) => {
      if (isKnown[row]) return;
      const { post } = sample;
      const read = { wording: wordings[row]!, lift: lifts[row]!, record: history.recordOf(post) };
      writeTerms(x, { post, wording: read.wording, counts: counts[row]!, author: {} });
      writeTerms(x, { post, ...read, counts: counts[row]!, author: post.author ?? {} });
      met.push({ ...sample, ...read });
    });
  }
  const all = matches.map(() => true);
  wording.data.set(fitWording(all).weights);
  lift.data.set(fitLift(all).weights);
  // A small archive may hold no track record, so a new prior starts by taking one at its word.
  if (isNew) terms.data.set([0, 1, 0, 0, 0, 1, -1]);
  const targets = met.flatMap((sample) => [labelOf(sample), labelOf(sample)]);
  const fitted = fitRidge(x, targets, terms.data, 1);
  // Among a few matches, one odd one can give wording a negative weight, which would put the worst posts first.
  const [, wordingWeight = 0, , moreWithAuthor = 0] = fitted;
  if (wordingWeight > 0 && wordingWeight + moreWithAuthor > 0) terms.data.set(fitted);
  share.data[0] = settings.priorShare;
  return met;
}
