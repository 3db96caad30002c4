import { type Post, authorKey } from '../../shared/post.ts';
import { mapPaced } from '../base/pacing.ts';
import type { Place } from '../storage/match-store.ts';
import type { Stores } from '../storage/stores.ts';

const KEYS_A_PAGE = 200;

/** What a piece of work has done to the archive, and so what must be judged and scored again. */
export class Changes {
  /** By match, the posts that it has gained less those that it has lost. */
  readonly gained = new Map<number, number>();
  /** For each author, the earliest time at which a like count has come or gone. */
  readonly likesFrom = new Map<string, number>();
  readonly #onFirstChange?: (matchId: number) => void;

  constructor(onFirstChange?: (matchId: number) => void) {
    this.#onFirstChange = onFirstChange;
  }

  noteMatch(matchId: number, gain = 0) {
    if (!this.gained.has(matchId)) this.#onFirstChange?.(matchId);
    this.gained.set(matchId, (this.gained.get(matchId) ?? 0) + gain);
  }

  noteLikes(post: Post, timeMs: number | undefined) {
    const author = authorKey(post);
    if (post.likes === undefined || author === undefined || timeMs === undefined) return;
    this.likesFrom.set(author, Math.min(timeMs, this.likesFrom.get(author) ?? Infinity));
  }
}

/**
 * Puts a post where its imports would have it: at the time that the earliest gave, in the match that each named, and
 * for one that named none, in the matches of its hours. What a source brought stays. A post that nothing holds is removed.
 */
export function place({ posts, matches, imports, events }: Stores, key: number, dated: Hours[], changes: Changes) {
  const stored = posts.byKey(key);
  if (!stored) return;
  const [origins, present, live] = [imports.originsOf(key), matches.idsWith(key), matches.liveIdsWith(key)];
  const isStreamed = live.some((id) => matches.kindOf(id) === 'real');
  const timeMs = isStreamed ? stored.timeMs : (origins[0]?.timeMs ?? stored.timeMs);
  const ofItsHours = dated.filter(({ fromMs, toMs }) => timeMs >= fromMs && timeMs <= toMs).map(({ id }) => id);
  const wanted = new Set([...live, ...origins.flatMap(({ matchId }) => matchId ?? ofItsHours)]);
  const [isMoved, isHeld] = [timeMs !== stored.timeMs, origins.length + live.length > 0];

  if (isMoved || !isHeld) changes.noteLikes(stored.post, Math.min(timeMs, stored.timeMs));
  if (isMoved) posts.retime(stored, timeMs);
  const left = present.filter((id) => !wanted.has(id));
  for (const id of left) matches.detach(id, { key, timeMs });
  for (const id of isMoved ? present : left) {
    matches.setStale(id, true);
    changes.noteMatch(id, wanted.has(id) ? 0 : -1);
  }
  for (const id of wanted.difference(new Set(present))) {
    if (matches.has(id)) changes.noteMatch(id, matches.attach(id, [{ key, timeMs }], false).length);
  }
  if (!isHeld) posts.remove([stored]);
  else if (isMoved || left.length > 0) events.emit('assessed', [key]);
}

type Hours = ReturnType<Stores['matches']['dated']>[number];

/** Visits the whole archive, a range of keys at a time. */
async function inPages<Item>({ posts }: Stores, read: (after: number, last: number) => Item[]): Promise<Item[]> {
  const starts = Array.from({ length: Math.ceil(posts.lastKey() / KEYS_A_PAGE) }, (_, page) => page * KEYS_A_PAGE);
  return (await mapPaced(starts, (after) => read(after, after + KEYS_A_PAGE))).flat() as Item[];
}

export const unplacedPosts = (stores: Stores): Promise<Place[]> =>
  inPages(stores, (after, last) => stores.matches.unplacedBetween(after, last));

/** For a match that is new, or has a new kick-off: posts for which no match was named come and go by its hours. */
export async function placeByHours(stores: Stores, matchId: number, changes = new Changes()) {
  const { db, posts, matches, imports } = stores;
  const dated = matches.dated();
  const hours = dated.find(({ id }) => id === matchId);
  const within = hours ? await inPages(stores, (after, last) => posts.keysWithin(after, last, hours)) : [];
  const present = await mapPaced(matches.places(matchId), ({ key }) => key);
  await mapPaced([...within, ...present], (key) =>
    db.transaction(() => {
      const origins = imports.originsOf(key);
      if (origins.some((origin) => origin.matchId === null)) return place(stores, key, dated, changes);
      // The broadcaster's feed may send posts before their match is stored.
      const fed = origins.length === 0 && matches.idsWith(key).length === 0 && posts.byKey(key);
      if (fed && matches.has(matchId)) changes.noteMatch(matchId, matches.attach(matchId, [fed], true).length);
    }),
  );
}
