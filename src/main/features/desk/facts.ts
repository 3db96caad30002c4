import type { Services } from '../../live/services.ts';
import { HOLD, reasonsOf, thresholdHolds } from '../../ranking/holds.ts';
import { isTruncated } from '../../stages/quality/quality.ts';
import { airHash } from '../../storage/post-store.ts';
import { readScores } from '../../storage/score-store.ts';
import type { Pictures } from './pictures/pictures.ts';
import type { Facts, PostRef } from './rules/state.ts';

/** Reads how a post stands from the database, with no wait, so that nothing can change between a check and a take. */
export function readFacts(services: Services, pictures: Pictures, { matchId, postId }: PostRef): Facts | undefined {
  const { db, posts, matches, settings, engine } = services;
  const stored = posts.byId(postId);
  if (!stored || posts.isErased(postId) || !matches.idsWith(stored.key).includes(matchId)) return undefined;
  const { post, key } = stored;
  const scores = readScores(db, key);
  // The term list may have grown since the post was scored.
  const tier = scores ? Math.max(scores.tier, engine.scorer.terms.check(post).tier) : 0;
  const holds = scores && thresholdHolds({ ...scores, tier }, settings.value.thresholds);
  return {
    post,
    key,
    version: stored.version + Number(posts.unsavedEdits.has(postId)),
    hash: airHash(post),
    matchKind: db.column<Facts['matchKind']>('SELECT kind FROM matches WHERE id = ?', matchId)[0]!,
    checked:
      holds === undefined ? undefined : { tier, holds: reasonsOf(holds | (isTruncated(post) ? HOLD.truncated : 0)) },
    quotedErased: posts.isErased(post.quoted?.id ?? ''),
    pictures: pictures.of(stored),
  };
}
