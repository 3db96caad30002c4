import type { Match } from '../../../shared/match.ts';
import type { Post } from '../../../shared/post.ts';
import { resourcePath } from '../../base/paths.ts';
import { readMatch } from '../../football/matches/resolve-match.ts';
import { type Cast, createCast } from './cast.ts';
import { type Random, seededChoices } from './random.ts';
import { type Remark, scenePosts } from './scene-posts.ts';
import { type Scene, readScenes } from './script.ts';

const DAY = '2021-11-27';

/** Arsenal v Newcastle United, with its real line-ups and incidents. */
export const demoMatch = (): Match => readMatch(resourcePath('demo', 'match.json'));

/** As on a real network, likes follow reach and luck far more than wit, and most posts get none or one. */
function likesFor({ author, media, isRepost }: Omit<Remark, 'atMs'>, random: Random): number {
  if (isRepost) return 0;
  const usual = (author.followers! ** 0.7 / 40) * (media?.length ? 3 : 1);
  return Math.floor(usual * random.exponential(1) ** 1.5);
}

/** Invented posts by invented authors, oldest first and the same on every call. No figure is measured on them. */
export function demoPosts(): Post[] {
  const random = seededChoices(20211127);
  return samplePosts('sample', readScenes(DAY), createCast(random), random);
}

export function samplePosts(idPrefix: string, scenes: Scene[], cast: Cast, random: Random): Post[] {
  return scenes
    .flatMap((scene) => scenePosts(scene, cast, random))
    .sort((a, b) => a.atMs - b.atMs)
    .map(({ atMs, ...remark }, index) => ({
      id: `${idPrefix}-${String(index + 1).padStart(4, '0')}`,
      createdAt: new Date(atMs).toISOString(),
      network: 'sample',
      lang: 'en',
      media: [],
      likes: likesFor(remark, random),
      ...remark,
    }));
}
