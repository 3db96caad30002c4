import type { Note, ReferralState, Verdict } from '../../../../shared/contract/referrals.ts';
import { readEntry } from '../../../storage/entries.ts';
import { airHash } from '../../../storage/post-store.ts';
import { StoredValue } from '../../../storage/stored-value.ts';
import type { Stores } from '../../../storage/stores.ts';
import type { Facts } from '../rules/context.ts';
import type { PostRef } from '../rules/state.ts';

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

  /** Whether a post's own referral is waiting or refused. It reads the database only for one that was cleared. */
  isBarred(postId: string): boolean {
    const own = this.of(postId);
    if (!own || isOpen(own)) return own !== undefined;
    const stored = this.#stores.posts.byId(postId);
    return !stored || stateOf(own, airHash(stored.post)) !== 'cleared';
  }

  /** By near-duplicate group, the latest open referral of any post in a match, wherever it was referred. */
  openGroupsIn(matchId: number): Map<number, Referral> {
    const groups = new Map<number, Referral>();
    for (const referral of this.all.filter(isOpen)) {
      const key = this.#stores.posts.byId(referral.postId)?.key;
      const group = key === undefined ? undefined : this.#groupOf(matchId, key);
      if (group !== undefined) groups.set(group, referral);
    }
    return groups;
  }

  /**
   * The referral that keeps a post off air: its own, or that of a post whose words it would air. Its own clearance
   * answers only for what was referred or refused before it.
   */
  barring(matchId: number, { post, key, hash }: Facts, openGroups: Map<number, Referral>): Facts['referral'] {
    const own = this.of(post.id);
    const state = own && stateOf(own, hash);
    if (state && state !== 'cleared') return { state, of: 'itself' };
    const isBarring = (other?: Referral) => isOpen(other) && (!own || this.all.indexOf(other!) > this.all.indexOf(own));
    const versions = post.replaces?.map((id) => this.of(id));
    const related = {
      quoted: this.of(post.quoted?.id ?? ''),
      earlier: versions?.find(isBarring),
      copied: openGroups.size > 0 ? openGroups.get(this.#groupOf(matchId, key) ?? NaN) : undefined,
    };
    const of = (['quoted', 'earlier', 'copied'] as const).find((relation) => isBarring(related[relation]));
    if (of) return { state: related[of]!.answer ? 'refused' : 'waiting', of };
    // On X an edit is a new post, and the clearance was of other words.
    return !own && versions?.some(Boolean) ? { state: 'lapsed', of: 'earlier' } : undefined;
  }

  #groupOf(matchId: number, key: number) {
    return readEntry(this.#stores.db, matchId, key)?.duplicateGroup;
  }
}
