import type { Import } from '../../../shared/contract/files.ts';
import { UNDATED } from '../../../shared/post.ts';
import { mapPaced } from '../../base/pacing.ts';
import { unplacedPosts } from '../../live/placement.ts';
import type { Stores } from '../../storage/stores.ts';

export async function listImports({ imports, matches }: Stores, matchId?: number): Promise<Import[]> {
  if (matchId !== undefined) matches.get(matchId);
  const listed: Import[] = [];
  for (const stored of imports.list()) {
    const countsAll = matchId === undefined || stored.matchId === matchId;
    if (!countsAll && stored.matchId !== undefined) continue;
    let posts = 0;
    await mapPaced(
      imports.keys(stored.id),
      (key) => (posts += Number(countsAll || matches.idsWith(key).includes(matchId))),
    );
    if (posts > 0) listed.push({ ...stored, posts });
  }
  return listed;
}

export async function describeUnplaced(stores: Stores) {
  const places = await unplacedPosts(stores);
  const times = places.map(({ timeMs }) => timeMs).filter((timeMs) => timeMs !== UNDATED);
  const end = (pick: typeof Math.min) => (times.length > 0 ? times.reduce((a, b) => pick(a, b)) : undefined);
  return { posts: places.length, firstMs: end(Math.min), lastMs: end(Math.max) };
}
