import type { PostFilter, Standing } from '../../../../shared/lab.ts';
import { type Thresholds, moodOf } from '../../../../shared/scores.ts';
import { type Rulings, standingUnder } from '../../../live/queues/rulings.ts';
import type { Row, Study } from './study.ts';
import { hasTerm } from './term-table.ts';

/** All that decides, beside its scores, whether the desk offers a post. */
export type DeskRules = Rulings & { thresholds: Thresholds };

/** How rows stand, by the desk's own rules. */
export function standingIn(study: Study, { thresholds, ...rulings }: DeskRules) {
  const rejected = study.rows.filter(({ id }) => rulings.decisions.get(id) === 'rejected');
  const rejectedGroups = new Set(rejected.map(({ duplicateGroup }) => duplicateGroup));
  const { holdsOf, placeOf } = standingUnder(thresholds, { ...rulings, rejectedGroups });
  function standingOf(row: Row): Standing {
    const place = placeOf(row);
    return place === 'queue' ? 'passing' : place;
  }
  return { holdsOf, standingOf };
}

const isWithin = (value: number, range?: [number, number]) => !range || (value >= range[0] && value < range[1]);

export function filterRows(study: Study, filter: PostFilter, rules: DeskRules): Row[] {
  const { search = '', terms = [], standing, mood, author, worth, predicted, real } = filter;
  const { standingOf } = standingIn(study, rules);
  // The search index also finds longer words and names, so for a term it only narrows the posts to read.
  const found = [search, ...terms]
    .filter((words) => words.trim())
    .map((words) => new Set(study.posts.words.find(words, study.keys)));
  return study.rows.filter(
    (row) =>
      found.every((keys) => keys.has(row.key)) &&
      (!standing || standingOf(row) === standing) &&
      (!mood || moodOf(row.sentiment) === mood) &&
      (!author || row.authorKind === author) &&
      isWithin(row.worth, worth) &&
      isWithin(row.engagement, predicted) &&
      isWithin(row.likes, real) &&
      terms.every((term) => hasTerm(study.posts.byKey(row.key)?.post.text ?? '', term)),
  );
}

/** A row with no value comes last. */
export function lowestFirst(rows: Row[], valueOf: (row: Row) => number): Row[] {
  const values = new Float64Array(rows.map(valueOf)).map((value) => (Number.isNaN(value) ? Number.MAX_VALUE : value));
  return [...rows.keys()].toSorted((a, b) => values[a]! - values[b]!).map((index) => rows[index]!);
}
