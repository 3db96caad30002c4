import type { DataStudy } from '../../../../shared/lab-statistics.ts';
import type { PostFilter } from '../../../../shared/lab.ts';
import { seededRandom, shuffled } from '../../../base/random.ts';
import { correlation } from '../../../learning/evaluation/statistics.ts';
import { distributionOf } from './distribution.ts';
import { COLUMNS, type PostFeatures, FeatureCache } from './feature-cache.ts';
import { type DeskRules, filterRows } from './filter-rows.ts';
import type { Study } from './study.ts';

/** The first answer comes quickly from a sample, and later ones read more at a time. */
const READING_MS = { first: 150, later: 1000 };

export function dataStudy(
  study: Study,
  { filter, popularLikes }: { filter: PostFilter; popularLikes: number },
  rules: DeskRules,
): DataStudy {
  const rows = filterRows(study, filter, rules);
  const endMs = performance.now() + READING_MS[study.featureCache ? 'later' : 'first'];
  const featureCache = (study.featureCache ??= new FeatureCache());
  let gone = 0;
  const unread = rows.filter(({ key }) => !featureCache.get(key));
  for (const { key } of shuffled(unread, seededRandom(1))) {
    const post = study.posts.byKey(key)?.post;
    if (post) featureCache.read(key, post);
    else gone++;
    if (performance.now() > endMs) break;
  }

  const read = rows.map(({ key }) => featureCache.get(key)).filter((features) => features !== undefined);
  const columns = COLUMNS.map(() => new Float64Array(read.length));
  read.forEach(({ values }, row) => {
    for (let column = 0; column < values.length; column++) columns[column]![row] = values[column]!;
  });
  const likesOf = ({ values }: PostFeatures) => values[0]!;
  const popular = read.filter((features) => likesOf(features) >= popularLikes);
  const hasLikes = read.some((features) => likesOf(features) >= 0);
  const rest = hasLikes ? read.filter((features) => likesOf(features) < popularLikes) : read;
  const commonest = (group: PostFeatures[], field: 'text' | 'bio') =>
    featureCache.terms.commonest(group.map((features) => features[field]).filter((tokens) => tokens !== undefined));
  return {
    posts: rows.length - gone,
    read: read.length,
    distributions: COLUMNS.map((column, index) => distributionOf(column, columns[index]!)),
    topTenthLikes: topTenthOf(columns[0]!),
    text: { popular: commonest(popular, 'text'), rest: commonest(rest, 'text') },
    bio: { popular: commonest(popular, 'bio'), rest: commonest(rest, 'bio') },
    ...correlationsOf(columns),
  };
}

function topTenthOf(likes: Float64Array): number | undefined {
  const known = likes.filter((count) => count >= 0).sort();
  const least = known.subarray(Math.floor(0.9 * known.length)).find((count) => count > 0);
  return least && Math.ceil(least);
}

function correlationsOf(columns: Float64Array[]): Pick<DataStudy, 'correlations' | 'lacking'> {
  const fields = COLUMNS.flatMap(({ name, correlatedAs }, index) =>
    correlatedAs ? { name, values: columns[index]!.map((value) => correlatedAs(value)) } : [],
  );
  const varied = fields.filter(({ values }) => !Number.isNaN(correlation(values, values)));
  const pairs = varied.flatMap((a, index) =>
    varied.slice(index).map((b) => ({ a: a.name, b: b.name, r: correlation(a.values, b.values) })),
  );
  return {
    correlations: pairs.filter(({ r }) => Number.isFinite(r)),
    lacking: fields.filter((field) => !varied.includes(field)).map(({ name }) => name),
  };
}
