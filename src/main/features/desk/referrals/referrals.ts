import type { Note, ReferralState, Verdict } from '../../../../shared/contract/referrals.ts';
import { readEntry } from '../../../storage/entries.ts';
import { StoredValue } from '../../../storage/stored-value.ts';
import type { Stores } from '../../../storage/stores.ts';
import type { Facts, PostRef } from '../rules/state.ts';

/** It holds no post's words. `matchId` is where it was referred, and it stands in every match and mode. */
export interface Referral extends PostRef {
  readonly question: Note;
  /** `hash` is of the post as the reviewer read it. */
  readonly answer?: Note & { readonly verdict: Verdict; readonly hash: string };
}

/** A refusal stands for every version of a post, and a clearance for one. */
export function stateOf({ answer }: Referral, hash: string): ReferralState {
  return answer && (answer.verdict === 'refused' || answer.hash === hash) ? answer.verdict : 'waiting';
}

/** Waiting, or refused. */
const isOpen = (referral?: Referral) => referral !== undefined && referral.answer?.verdict !== 'cleared';

/** They are kept apart from the desk's state, so that no undo reaches them, and they outlast a match and its posts. */
export class Referrals {
  readonly #stores: Stores;
  readonly #stored: StoredValue<{ list: readonly Referral[] }>;
  #index?: { of: readonly Referral[]; byId: Map<string, Referral> };

  constructor(stores: Stores) {
    this.#stores = stores;
    this.#stored = new StoredValue(stores.db, 'referrals', { list: [] as readonly Referral[] });
  }

  /** In the order in which they last changed. */
  get all() {
    return this.#stored.value.list;
  }

  of(postId: string): Referral | undefined {
    if (this.#index?.of !== this.all)
      this.#index = { of: this.all, byId: new Map(this.all.map((referral) => [referral.postId, referral])) };
    return this.#index.byId.get(postId);
  }

  put(referral: Referral) {
    const isWanted = (other: Referral) => isOpen(other) || !this.#stores.posts.isErased(other.postId);
    const others = this.all.filter((other) => other.postId !== referral.postId && isWanted(other));
    this.#stored.update({ list: [...others, referral] });
  }

  /** The referral that keeps a post off air: its own or, if it has none, that of a post whose words it would air. */
  barring(matchId: number, { post, key, hash }: Facts): Facts['referral'] {
    const own = this.of(post.id);
    if (own) {
      const state = stateOf(own, hash);
      return state === 'cleared' ? undefined : { state, of: 'itself' };
    }
    const related = {
      quoted: this.of(post.quoted?.id ?? ''),
      earlier: post.replaces?.map((id) => this.of(id)).find(isOpen),
      copied: this.#copiedBy(matchId, key),
    };
    const of = (['quoted', 'earlier', 'copied'] as const).find((relation) => isOpen(related[relation]));
    return of && { state: related[of]!.answer ? 'refused' : 'waiting', of };
  }

  #copiedBy(matchId: number, key: number): Referral | undefined {
    const { db, posts } = this.#stores;
    const open = this.all.filter((referral) => referral.matchId === matchId && isOpen(referral));
    const groupOf = (postKey?: number) =>
      postKey === undefined ? undefined : readEntry(db, matchId, postKey)?.duplicateGroup;
    const group = open.length > 0 ? groupOf(key) : undefined;
    return group === undefined ? undefined : open.find(({ postId }) => groupOf(posts.byId(postId)?.key) === group);
  }
}
