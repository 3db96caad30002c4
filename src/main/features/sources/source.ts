import type { InputOf } from '../../../shared/contract/index.ts';
import type { SourceHealth, SourceSettings } from '../../../shared/contract/sources.ts';
import type { Match } from '../../../shared/match.ts';
import type { Services } from '../../live/services.ts';
import type { StoredValue } from '../../storage/stored-value.ts';
import type { Health } from './health.ts';
import type { Secrets } from './secrets.ts';

/** One match that a source follows. It is stored, so that the source resumes after a restart. */
export interface Assignment {
  matchId: number;
  /** When the source began to follow the match. */
  sinceMs?: number;
  /** A chat: the address of its stream. */
  address?: string;
  /** Bluesky: where to begin, if not now. */
  fromMs?: number;
  /** X: when its stream was turned on. */
  startedMs?: number;
  /** X: when to stop paying for the stream. */
  untilMs?: number;
  /** Match data: the match's id at football-data.org. */
  fixtureId?: number;
}

/** A source's assignments as they stand. Matches join and leave while it runs. */
export type Following = () => readonly Assignment[];

/** What the user asked for on turning a source on. */
export type Order = InputOf<'sources/start'>;

/** Something outside that reports on matches. Posts, edits, deletes and account changes go in through an `Inlet`. */
export interface Source {
  readonly health: Health;
  /** Posts that it holds, and cannot pass on yet. */
  readonly waiting?: number;
  /** What its assignment needs besides the match. Throws an InputError if the order will not do. */
  plan?(order: Order, match: Match, others: readonly Assignment[]): Omit<Assignment, 'matchId'>;
  /** Works until the signal aborts, through any fault. */
  run(following: Following, signal: AbortSignal): Promise<unknown>;
  /** For a source with a connection for each match: opens and closes them, to suit its assignments. */
  follow?(): void;
  /** How it stands with one of its matches, where that may differ from its own state. */
  stateOf?(assignment: Assignment): SourceHealth['state'] | undefined;
  /** It no longer follows this match. */
  leave?(matchId: number): void;
  /** None of its matches is left: forget where it had got to. */
  forget?(): void;
  /** Undoes what it set up at the service, if it can. */
  tidy?(signal: AbortSignal): Promise<void>;
}

export interface SourceContext {
  services: Services;
  settings: StoredValue<SourceSettings>;
  secrets: Secrets;
}
