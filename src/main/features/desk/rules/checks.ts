import { misfit } from '../../../../shared/air-fit.ts';
import { MINUTE_MS } from '../../../../shared/durations.ts';
import { authorKey, timeOf } from '../../../../shared/post.ts';
import { type HoldReason, SLUR_TIER } from '../../../../shared/scores.ts';
import { type Approval, type Context, type DeskState, type Facts, type PostRef, graphicOf, markName } from './state.ts';
import { LANGUAGE_WINDOW_MS, languageObstacle } from './watershed.ts';

// Each check gives its reason in the editor's words, or nothing if the post passes.

export const GONE = 'The post has been deleted.';
export const CHANGED = 'The post, or its author’s name or picture, has changed.';

/** What no release can lift. */
export function barred(desk: DeskState, facts: Facts): string | undefined {
  const { post, checked, matchKind } = facts;
  if (isBlocked(desk, facts)) return 'Its author, or the author that it quotes, is blocked.';
  if (facts.quotedErased) return 'The post that it quotes has been deleted.';
  if (desk.mode === 'live' && (matchKind !== 'real' || post.network === 'sample'))
    return 'The demo and replays never go live. Switch to rehearsal to use them.';
  if (!checked) return 'Moderation has not checked it yet.';
  if (checked.tier >= SLUR_TIER) return 'It has a slur or could not be checked, so it never airs.';
  if (checked.holds.includes('truncated')) return 'Its text is cut short, and a post airs whole or not at all.';
  if (post.sensitive) return 'Its author or network has marked it as unfit to show.';
  if (desk.mode === 'live' && (post.network === 'x' || post.network === 'bluesky') && !post.author?.handle)
    return 'Its author’s profile is missing or has not loaded yet, and must be shown with it on air.';
  return undefined;
}

const keysOfBlocks = new WeakMap<DeskState['blocks'], ReadonlySet<string>>();

/** One source gives an author's id and another only the handle, so a block on an id covers its bare handle too. */
export function blockedKeys({ blocks }: DeskState): ReadonlySet<string> {
  if (!keysOfBlocks.has(blocks))
    keysOfBlocks.set(blocks, new Set([...blocks].flatMap(([author, { label }]) => [author, label.toLowerCase()])));
  return keysOfBlocks.get(blocks)!;
}

function isBlocked(desk: DeskState, { post }: Facts) {
  const keys = blockedKeys(desk);
  return [post.author, post.quoted?.author].some(
    (author) =>
      keys.has(authorKey({ author }) ?? '') || desk.blocks.has(authorKey({ author: { handle: author?.handle } }) ?? ''),
  );
}

/** Those of a post's holds that no editor has lifted. */
export function unreleased(desk: DeskState, post: PostRef, facts: Facts, holds: readonly HoldReason[]) {
  const mark = desk.marks.get(markName(post));
  const waived = mark?.mode === desk.mode && mark.version === facts.version ? mark.waived : [];
  const left = holds.filter((hold) => !waived.includes(hold));
  return left.length > 0 ? `It is held (${left.join(', ')}). Release it first.` : undefined;
}

/** Why an approval no longer stands at all. */
export function voided(desk: DeskState, item: Approval, facts: Facts | undefined): string | undefined {
  if (!facts) return GONE;
  if (facts.version !== item.version || facts.key !== item.postKey) return CHANGED;
  return isBlocked(desk, facts) || facts.quotedErased ? barred(desk, facts) : undefined;
}

/** Why an approved post may not be on air, under the filters as they now stand. */
export function unfit(desk: DeskState, item: Approval, facts: Facts | undefined): string | undefined {
  if (!facts) return GONE;
  const harms = facts.checked?.holds.filter((hold) => hold === 'toxic' || hold === 'swearing') ?? [];
  return voided(desk, item, facts) ?? barred(desk, facts) ?? unreleased(desk, item, facts, harms);
}

export const isStale = ({ atMs }: Approval, { nowMs, settings }: Context) =>
  nowMs - atMs > settings.staleAfterMinutes * MINUTE_MS;

/** Why an approved post may not go out at this time, on any output. */
export function withheld(desk: DeskState, item: Approval, context: Context): string | undefined {
  const { nowMs, settings } = context;
  const facts = context.factsOf(item);
  const fault = unfit(desk, item, facts);
  if (fault || !facts?.checked) return fault;
  if (isStale(item, context)) return `Its approval is over ${settings.staleAfterMinutes} min old. Approve it again.`;
  const aheadMs = (timeOf(facts.post) ?? -Infinity) + settings.delaySeconds * 1000 - nowMs;
  if (settings.delaySeconds > 0 && aheadMs > 0) return `It is ${Math.ceil(aheadMs / 1000)} s ahead of the pictures.`;
  const airedLately = () => context.languageSince(desk.mode, nowMs - LANGUAGE_WINDOW_MS);
  return languageObstacle(facts.checked.tier, nowMs, airedLately);
}

/** The desk is read every second, and an item is replaced whenever its layout changes. */
const misfits = new WeakMap<Approval, string | undefined>();

/** Why an item cannot be taken now. */
export function obstacle(desk: DeskState, item: Approval, context: Context): string | undefined {
  if (!misfits.has(item)) misfits.set(item, misfit(graphicOf(item)));
  return (
    withheld(desk, item, context) ??
    misfits.get(item) ??
    (item.overflows ? 'It overflows this template.' : undefined) ??
    (context.factsOf(item)?.pictures.loading ? 'Its pictures are still loading.' : undefined)
  );
}
