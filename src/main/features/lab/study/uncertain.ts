import { HOLD } from '../../../ranking/holds.ts';
import { LabelStore } from '../../../storage/label-store.ts';
import { lowestFirst } from './filter-rows.ts';
import type { Row, Study } from './study.ts';

const UNCERTAIN_OFFERED = 200;

/** How far a score is from the line at which the verdict changes. */
const MARGINS = {
  moderation: ({ toxicity }: Row) => Math.abs(toxicity - 0.5),
  sentiment: ({ sentiment }: Row) => Math.abs(Math.abs(sentiment) - 0.2),
};

/** Training leaves out posts that are cut short or foreign, and one of a group of near-duplicates is enough. */
export function uncertain(study: Study, { task }: { task: keyof typeof MARGINS }) {
  const labels = [...new LabelStore(study.db).all()];
  const labelled = new Set(
    labels.filter((label) => label[task === 'moderation' ? 'fitness' : 'mood']).map(({ key }) => key),
  );
  const { rows } = study;
  const covered = new Set(rows.filter(({ key }) => labelled.has(key)).map(({ duplicateGroup }) => duplicateGroup));
  const usable = rows.filter(({ holds }) => !(holds & (HOLD.truncated | HOLD.language | HOLD.repost)));
  const offered = lowestFirst(usable, MARGINS[task]).filter(
    ({ duplicateGroup }) => !covered.has(duplicateGroup) && covered.add(duplicateGroup),
  );
  return { keys: offered.slice(0, UNCERTAIN_OFFERED).map(({ key }) => key) };
}
