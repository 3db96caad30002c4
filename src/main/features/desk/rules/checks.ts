import { fitObstacle } from '../../../../shared/air-fit.ts';
import { RELEASE_FIRST } from '../../../../shared/contract/desk.ts';
import { MINUTE_MS } from '../../../../shared/durations.ts';
import { traitsOf } from '../../../../shared/networks.ts';
import { timeOf } from '../../../../shared/post.ts';
import { type HoldReason, SLUR_TIER } from '../../../../shared/scores.ts';
import { isBlocked } from './blocks.ts';
import { type Context, type Facts, graphicOf } from './context.ts';
import { crowdObstacle } from './crowd.ts';
import { delayObstacle } from './delay.ts';
import {
  type Approval,
  type DeskState,
  type Item,
  type PostRef,
  isCrowd,
  isCurrent,
  markName,
  segmentName,
  segmentOf,
} from './state.ts';
import { LANGUAGE_WINDOW_MS, languageObstacle } from './watershed.ts';

// An obstacle is why a post may not air, in the editor's words. A hold is an obstacle that a release lifts.
// Each check gives the first that it finds. `takeObstacle` includes `outputObstacle`, which includes `onAirObstacle`.

export const GONE = 'The post has been deleted.';
export const CHANGED = 'The post, or its author’s name or picture, has changed.';
export const NEVER_LIVE = 'The demo and replays never go live. Switch to rehearsal to use them.';
const QUOTED_GONE = 'The post that it quotes has been deleted.';
const CHECKING = 'It is being checked again, which takes a moment.';

const RELATED = {
  quoted: 'The post that it quotes',
  earlier: 'An earlier version of it',
  copied: 'A post with nearly the same words',
};

const STANDING = {
  waiting: 'is with the reviewer',
  refused: 'was refused by the reviewer',
  lapsed: 'was cleared, but these words were not',
};

function referralObstacle({ state, of }: NonNullable<Facts['referral']>): string {
  const standing = STANDING[state];
  if (of !== 'itself') return `${RELATED[of]} ${standing}. Refer this one too.`;
  return state === 'waiting' ? `It ${standing}, and cannot air until it is cleared.` : `It ${standing}.`;
}

/** What no release can lift. */
export function fixedObstacle(desk: DeskState, ref: PostRef, facts: Facts): string | undefined {
  const { post, checked, matchKind } = facts;
  if (isBlocked(desk, ref.matchId, post)) return 'Its author, or the author that it quotes, is blocked.';
  if (facts.quotedErased) return QUOTED_GONE;
  if (facts.referral) return referralObstacle(facts.referral);
  if (desk.mode === 'live' && (matchKind !== 'real' || post.network === 'sample')) return NEVER_LIVE;
  if (!checked) return 'Moderation has not checked it yet.';
  if (checked.tier >= SLUR_TIER)
    return 'It has a slur or a term held at all hours, or could not be checked, so it never airs.';
  if (checked.holds.includes('truncated')) return 'Its text is cut short, and a post airs whole or not at all.';
  if (post.sensitive) return 'Its author or network has marked it as sensitive, so it never airs.';
  if (desk.mode === 'live' && traitsOf(post).needsHandle && !post.author?.handle)
    return 'Its author’s profile is missing or has not loaded yet, and must be shown with it on air.';
  return undefined;
}

/** What an editor has lifted from this version of a post, in one mode. */
export function releaseOf(desk: DeskState, post: PostRef & { version: number }, mode = desk.mode) {
  const mark = desk.marks.get(markName(mode, post));
  const { waived = [], waivedMoments = [], waivedRisks = [], reason } = mark?.version === post.version ? mark : {};
  return { waived, waivedMoments, waivedRisks, reason };
}

export const heldRisks = ({ checked }: Facts) =>
  checked?.flags.flatMap(({ label, action }) => (action === 'hold' ? label : [])) ?? [];

/** Each risk is a hold of its own, so that a release from one never lifts another that is found later. */
export function holdObstacle(
  desk: DeskState,
  post: PostRef & { version: number },
  holds: readonly HoldReason[],
  facts: Facts,
) {
  const { waived, waivedRisks } = releaseOf(desk, post);
  const left = [
    ...holds.filter((hold) => hold !== 'risk' && !waived.includes(hold)),
    ...heldRisks(facts).filter((risk) => !waivedRisks.includes(risk)),
  ];
  return left.length > 0 ? `It is held (${left.join(', ')}). ${RELEASE_FIRST}` : undefined;
}

/** Names an overturned moment or a dismissed goal that the post may be about, unless it was released from that. */
export function momentHold(
  desk: DeskState,
  post: PostRef & { version: number; momentId?: string; mode?: DeskState['mode'] },
  context: Context,
): string | undefined {
  const { waivedMoments } = releaseOf(desk, post, post.mode);
  const moment = context.cancelledMomentsOf(post).find(({ id }) => !waivedMoments.includes(id));
  return moment && `It may be about a ${moment.kind === 'goal' ? 'goal' : 'moment'} that was ${moment.status}.`;
}

/** Why an approval must be cancelled: the post that was approved is no longer there. */
export function whyCancelled(item: Approval, facts: Facts | undefined): string | undefined {
  if (!facts) return GONE;
  if (facts.version !== item.version || facts.key !== item.postKey) return CHANGED;
  return facts.quotedErased ? QUOTED_GONE : undefined;
}

/** Why an approved post may not stay on air, under the filters as they now stand. */
export function onAirObstacle(desk: DeskState, item: Approval, facts: Facts | undefined): string | undefined {
  if (!facts) return GONE;
  return (
    whyCancelled(item, facts) ??
    fixedObstacle(desk, item, facts) ??
    (facts.checked?.by === 'earlier models' ? CHECKING : undefined) ??
    holdObstacle(desk, item, facts.checked?.holds ?? [], facts)
  );
}

/** Why an approval must be given again. One that was prepared for later ages only from when it fell due. */
export function whyStale({ atMs, matchId, prepared }: Approval, context: Context): string | undefined {
  const { nowMs, settings } = context;
  const sinceMs = prepared ? (prepared.dueMs ?? nowMs) : atMs;
  if (nowMs - sinceMs > settings.staleAfterMinutes * MINUTE_MS)
    return `Its approval is over ${settings.staleAfterMinutes} min old. Approve it again.`;
  if (!prepared || prepared.score === context.scoreOf(matchId)) return undefined;
  return `It was prepared at ${prepared.score}, and the score is now ${context.scoreOf(matchId)}. Read it, then approve it again.`;
}

export const isStale = (item: Approval, context: Context) => whyStale(item, context) !== undefined;

/** Why an approved post may not enter any output now. */
export function outputObstacle(desk: DeskState, item: Approval, context: Context): string | undefined {
  const { nowMs } = context;
  const facts = context.factsOf(item);
  const obstacle = onAirObstacle(desk, item, facts);
  if (obstacle || !facts?.checked) return obstacle;
  if (facts.checked.by !== 'best lane') return CHECKING;
  const stale = whyStale(item, context);
  if (stale) return stale;
  if (!isCurrent(desk, item))
    return `It is in ${segmentName(desk, segmentOf(item))}, which is not the current rundown.`;
  const airedLately = () => context.languageSince(desk.mode, nowMs - LANGUAGE_WINDOW_MS);
  return delayObstacle(timeOf(facts.post), context) ?? languageObstacle(facts.checked.tier, nowMs, airedLately);
}

/** Cached, because the desk is read every second. An item is replaced whenever its layout changes. */
const fitObstacles = new WeakMap<Approval, string | undefined>();

/** Why an item cannot be taken now. */
export function takeObstacle(desk: DeskState, item: Item, context: Context): string | undefined {
  if (isCrowd(item)) return crowdObstacle(item, context);
  if (!fitObstacles.has(item)) fitObstacles.set(item, fitObstacle(graphicOf(item)));
  return (
    outputObstacle(desk, item, context) ??
    fitObstacles.get(item) ??
    (item.overflows ? 'It overflows this template.' : undefined) ??
    (context.factsOf(item)?.pictures.loading ? 'Its pictures are still loading.' : undefined)
  );
}
