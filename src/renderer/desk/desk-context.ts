import { createContext, use } from 'react';
import type { Card, QueueRequest } from '../../shared/contract/queues.ts';
import type { Match, Moment } from '../../shared/match.ts';
import type { NetworkScore } from '../lab/figures.ts';
import { createStore } from '../ui/store.ts';

/** What every part of the desk knows. It changes only when the match or its moments do. */
export interface Desk {
  matchId: number;
  match: Match;
  moments: Moment[];
  /** The scoreboard's clock at a time or, for a match with no kick-off, the time of day. */
  clockAt(time: number | string): string;
}

export const DeskContext = createContext<Desk | undefined>(undefined);
export const useDesk = () => use(DeskContext)!;

export interface Span {
  fromMs: number;
  toMs: number;
}

/** What the second queue is about. */
export type Subject = { momentId: string } | Span;

/** Which of a match's posts a pane lists. */
export type View = Pick<QueueRequest, 'reason' | 'risk' | 'stage'> & { view: QueueRequest['view'] | 'watch-list' };

/** All that a pane asks the core for. */
export type Listing = Omit<QueueRequest, 'view' | 'limit'> & View;

export type PaneName = 'match' | 'moment';

/** The score that leads a view's order, and that its cards and the inspector therefore explain. */
export const leadingScoreOf = (view: View['view']): NetworkScore =>
  view === 'reactions' || view === 'watch-list' ? 'worth' : 'engagement';

export interface CurrentCard {
  card: Card;
  view: View['view'];
  rank: number;
  /** The moment whose queue it is in. */
  momentId?: string;
  /** The editor's cursor is on it. Otherwise it merely heads a queue that may move, and no key may act on it. */
  chosen: boolean;
}

/** The card in the inspector. */
export const currentCard = createStore<CurrentCard | undefined>(undefined);
