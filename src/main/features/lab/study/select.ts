import type { PostFilter, SortKey } from '../../../../shared/lab.ts';
import { type Thresholds, moodOf } from '../../../../shared/scores.ts';
import { HOLD, thresholdHolds } from '../../../ranking/holds.ts';
import { LabelStore } from '../../../storage/label-store.ts';
import type { Row, Study } from './study.ts';

const UNCERTAIN_OFFERED = 200;

interface Selection {
  filter: PostFilter;
  sort: SortKey;
  ascending: boolean;
  thresholds: Thresholds;
}

const isWithin = (value: number, range?: [number, number]) => !range || (value >= range[0] && value < range[1]);

export function select(study: Study, { filter, sort, ascending, thresholds }: Selection) {
  const { search, standing, mood, author, predicted, real } = filter;
  const found = search?.trim() ? study.posts.search(search, study.keys) : undefined;
  const isHeld = (row: Row) => (row.holds | thresholdHolds(row, thresholds)) !== 0;
  const rows = study.rows.filter(
    (row) =>
      (!found || found.has(row.key)) &&
      (!standing || isHeld(row) === (standing === 'held')) &&
      (!mood || moodOf(row.sentiment) === mood) &&
      (!author || row.author === author) &&
      isWithin(row.engagement, predicted) &&
      isWithin(row.likes, real),
  );
  const valueOf = (row: Row) => (sort === 'miss' ? Math.abs(row.likes - row.engagement) : row[sort]);
  return { keys: lowestFirst(rows, (row) => (ascending ? 1 : -1) * valueOf(row)).map(({ key }) => key) };
}

/** A row with no value comes last. */
function lowestFirst(rows: Row[], valueOf: (row: Row) => number): Row[] {
  const values = new Float64Array(rows.map(valueOf)).map((value) => (Number.isNaN(value) ? Number.MAX_VALUE : value));
  return [...rows.keys()].toSorted((a, b) => values[a]! - values[b]!).map((index) => rows[index]!);
}

/** How far a score is from the line at which the verdict changes. */
const MARGINS = {
  moderation: ({ toxicity }: Row) => Math.abs(toxicity - 0.5),
  sentiment: ({ sentiment }: Row) => Math.abs(Math.abs(sentiment) - 0.2),
};

/** Training leaves out posts that are cut short or foreign, and one of a group of near-copies is enough. */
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
