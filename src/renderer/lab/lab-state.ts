import type { Edits, PostFilter, SortKey } from '../../shared/lab.ts';
import { createStore } from '../ui/store.ts';

export type LabView = 'posts' | 'what-if' | 'data' | 'models' | 'teach' | 'train';

/** What the analyst is looking at in a match. It outlasts a visit to another screen. */
export interface Focus {
  matchId?: number;
  filter: PostFilter;
  sort: SortKey;
  ascending: boolean;
  /** The post that is explained. */
  postId?: string;
  /** The two posts of "What if". */
  a?: string;
  b?: string;
  /** What has been typed there, by side and post. */
  drafts: Record<string, Edits>;
}

const FRESH: Focus = { filter: {}, sort: 'worth', ascending: false, drafts: {} };

export const labView = createStore<LabView>('posts');
export const labFocus = createStore(FRESH);

export const focusIn = (matchId: number, focus: Focus) => (focus.matchId === matchId ? focus : FRESH);

export function changeFocus(matchId: number, change: Partial<Focus>, view?: LabView) {
  labFocus.set({ ...focusIn(matchId, labFocus.get()), ...change, matchId });
  if (view) labView.set(view);
}

export const changeFilter = (matchId: number, change: PostFilter) =>
  changeFocus(matchId, { filter: { ...focusIn(matchId, labFocus.get()).filter, ...change }, postId: undefined });
