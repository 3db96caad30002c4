import type { Match } from '../../../shared/match.ts';
import type { Post } from '../../../shared/post.ts';
import { resourcePath } from '../../base/paths.ts';
import { readMatch } from '../../football/matches/resolve-match.ts';
import { createCast } from './cast.ts';
import { seededChoices } from './random.ts';
import { scenePosts } from './scene-posts.ts';
import { readScenes } from './script.ts';

const DAY = '2021-11-27';

/** Arsenal v Newcastle United, with its real line-ups and incidents. */
export const demoMatch = (): Match => readMatch(resourcePath('demo', 'match.json'));

/** Invented posts by invented authors, oldest first and the same on every call. No figure is measured on them. */
export function demoPosts(): Post[] {
  const random = seededChoices(20211127);
  const cast = createCast(random);
  return readScenes(DAY)
    .flatMap((scene) => scenePosts(scene, cast, random))
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ atMs, ...remark }, index) => ({
      id: `sample-${String(index + 1).padStart(4, '0')}`,
      createdAt: new Date(atMs).toISOString(),
      network: 'sample',
      lang: 'en',
      media: [],
      ...remark,
    }));
}
