import { standingGoals } from '../../../shared/match.ts';
import { riskFlags } from '../../../shared/risks.ts';
import { underPresentSettings } from '../../live/scoring/rescoring.ts';
import type { Services } from '../../live/services.ts';
import { HOLD, reasonsOf, thresholdHolds } from '../../ranking/holds.ts';
import { isTruncated } from '../../stages/quality/quality.ts';
import { readEntry } from '../../storage/entries.ts';
import { type StoredPost, airHash } from '../../storage/post-store.ts';
import { readScores } from '../../storage/score-store.ts';
import type { Pictures } from './pictures/pictures.ts';
import type { Facts } from './rules/context.ts';
import type { PostRef } from './rules/state.ts';

/** The holds are those of the post's queue entry, so any hold that a card shows also counts on air. */
function readChecks({ db, settings, engine }: Services, matchId: number, { key, post }: StoredPost): Facts['checked'] {
  const [entry, scores] = [readEntry(db, matchId, key), readScores(db, key)];
  if (!entry || !scores) return undefined;
  // The settings may have changed, or the source have marked the text as cut short, since the post was scored.
  const { thresholds } = settings.value;
  const present = underPresentSettings(scores, post, engine);
  const tier = Math.max(entry.tier, present.tier);
  const truncated = isTruncated(post) ? HOLD.truncated : 0;
  const holds = entry.holds | truncated | thresholdHolds({ ...present, tier }, thresholds);
  const lane = present.lane === 'full' || engine.encoderStatus.state === 'unavailable' ? 'best lane' : 'fast lane';
  return {
    tier,
    holds: reasonsOf(holds),
    flags: riskFlags(present, thresholds.risks),
    riskWords: present.riskWords,
    by: engine.hasSameModels(scores.model) ? lane : 'earlier models',
  };
}

/** Reads how a post stands from the database, with no wait, so that nothing can change between a check and a take. */
export function readFacts(services: Services, pictures: Pictures, { matchId, postId }: PostRef): Facts | undefined {
  const { posts, matches } = services;
  const stored = posts.byId(postId);
  if (!stored || posts.isErased(postId) || !matches.idsWith(stored.key).includes(matchId)) return undefined;
  const { post, key } = stored;
  return {
    post,
    key,
    version: stored.version + Number(posts.unsavedEdits.has(postId)),
    hash: airHash(post),
    matchKind: matches.kindOf(matchId),
    checked: readChecks(services, matchId, stored),
    quotedErased: posts.isErased(post.quoted?.id ?? ''),
    pictures: pictures.of(stored),
  };
}

/** Such as "1–0". A goal whose side is not yet known changes it too. */
export function readScore({ moments }: Services, matchId: number): string {
  const goals = standingGoals(moments.list(matchId));
  const [home, away, unplaced] = ['home', 'away', undefined].map(
    (side) => goals.filter((goal) => goal.side === side).length,
  );
  return `${home}–${away}${unplaced ? ` with ${unplaced} more to confirm` : ''}`;
}
