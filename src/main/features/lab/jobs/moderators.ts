import { InputError } from '../../../base/errors.ts';
import { seededRandom, shuffled } from '../../../base/random.ts';
import { fitThesisRecipe } from '../../../learning/moderation/thesis-recipe.ts';
import { Scorer } from '../../../ranking/scorer.ts';
import { loadModels } from '../../../stages/active-models.ts';
import { moderationSets } from './label-sets.ts';
import type { JobContext, JobResult } from './run-job.ts';

/** Held-out rows, each with its score from every moderator in `names`. */
export interface Moderated {
  names: string[];
  rows: { text: string; postId?: string; unairable: boolean; scores: number[] }[];
}

const MOST_ROWS = 5000;
const ROWS_A_REPORT = 250;

export async function runModerators({ home, data, report, openEncoder }: JobContext): Promise<JobResult> {
  const { train, heldOut } = await moderationSets(data);
  if (heldOut.length === 0)
    throw new InputError('There is no held-out label to measure on. Label more posts, or add a file.');
  const tested = shuffled(heldOut, seededRandom(1)).slice(0, MOST_ROWS);
  const notes =
    heldOut.length > MOST_ROWS ? [`It measured a random ${MOST_ROWS} of ${heldOut.length} held-out rows.`] : [];
  const posts = tested.map(({ text }, index) => ({ id: String(index), text }));
  const scorer = new Scorer({ models: loadModels(home) });
  const encoder = await openEncoder(scorer.models.encoder);

  const full: number[] = [];
  for (let start = 0; start < posts.length; start += ROWS_A_REPORT) {
    report('Scoring the held-out rows', start / posts.length);
    const scores = await scorer.scoreBest(posts.slice(start, start + ROWS_A_REPORT), encoder);
    full.push(...scores.map(({ toxicity }) => toxicity));
  }
  const scored = new Map([
    ['Active, full lane', full],
    ['Active, fast lane', posts.map((post) => scorer.score(post).toxicity)],
  ]);
  if (new Set(train.map(({ toxic }) => toxic)).size === 2) {
    report(`Fitting the published recipe to ${train.length} rows`);
    scored.set('Published recipe', fitThesisRecipe(train)(tested.map(({ text }) => text)));
  } else notes.push('The published recipe was left out: it needs both clean and unairable rows to train on.');

  const rows = tested.map(({ text, postId, toxic }, row) => ({
    text,
    postId,
    unairable: toxic,
    scores: [...scored.values()].map((scores) => scores[row]!),
  }));
  return { notes, moderated: { names: [...scored.keys()], rows } };
}
