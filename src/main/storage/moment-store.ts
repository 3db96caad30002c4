import type { MatchOverview } from '../../shared/contract/matches.ts';
import type { Moment } from '../../shared/match.ts';
import { NotFoundError } from '../base/errors.ts';
import type { Events } from '../base/events.ts';
import { onOtherSide } from '../football/matches/teams.ts';
import { type Mark, type Merged, followCorrection, withNewMark } from '../football/moments/marks.ts';
import { mergeReports } from '../football/moments/merge-moments.ts';
import { catchDiskFault } from './damage.ts';
import type { Database } from './database.ts';
import type { MatchStore } from './match-store.ts';

/** Null clears a field. */
export type Correction = { [Field in 'kind' | 'at' | 'side' | 'player' | 'status']?: Moment[Field] | null };

interface Columns {
  detected_moments: Moment[];
  marked_moments: Mark[];
  listed_moments: Moment[];
  moment_corrections: Record<string, Correction>;
  learnt_terms: MatchOverview['learntTerms'];
}

/** What the crowd and the editor have said of each match. Reports are kept apart, and merged when read. */
export class MomentStore {
  readonly #db: Database;
  readonly #matches: MatchStore;
  readonly #events: Events;

  constructor(db: Database, matches: MatchStore, events: Events) {
    this.#db = db;
    this.#matches = matches;
    this.#events = events;
  }

  list(matchId: number): Moment[] {
    return this.#timeline(matchId).map(({ moment }) => moment);
  }

  get(matchId: number, id: string): Moment {
    return this.#find(matchId, id).moment;
  }

  learntTerms(matchId: number) {
    return this.#read(matchId, 'learnt_terms');
  }

  saveFindings(matchId: number, moments: Moment[], learntTerms?: Columns['learnt_terms']) {
    if (learntTerms) this.#write(matchId, 'learnt_terms', learntTerms);
    if (this.#write(matchId, 'detected_moments', moments)) this.#events.notify('moments');
  }

  /** Returns the moment that the mark became, or merged into. */
  mark(matchId: number, mark: Pick<Moment, 'kind' | 'at' | 'side' | 'player'>): Moment {
    const timeline = this.#timeline(matchId);
    const [marked, detected] = [this.#read(matchId, 'marked_moments'), this.#read(matchId, 'detected_moments')];
    const id = `mark-${marked.length + 1}`;
    const made: Moment = { ...mark, id, detectedAt: mark.at, source: 'editor' };
    const { moment } = this.#db.durably(() => {
      this.#write(matchId, 'marked_moments', withNewMark(marked, made, timeline, detected));
      return this.#timeline(matchId).find(({ reportIds }) => reportIds.includes(id))!;
    });
    this.#events.notify('moments');
    // An earlier correction may have cleared what the mark now gives.
    const { side = moment.side, player = moment.player } = mark;
    const isMasked = (side && !moment.side) || (player && !moment.player);
    return isMasked ? this.correct(matchId, moment.id, { side, player }) : moment;
  }

  correct(matchId: number, id: string, correction: Correction): Moment {
    this.get(matchId, id);
    const corrections = this.#read(matchId, 'moment_corrections');
    const given = Object.entries(correction).filter(([, value]) => value !== undefined);
    corrections[id] = { ...corrections[id], ...Object.fromEntries(given) };
    this.#db.durably(() => {
      this.#write(matchId, 'moment_corrections', corrections);
      const [marked, detected] = [this.#read(matchId, 'marked_moments'), this.#read(matchId, 'detected_moments')];
      const followed = followCorrection(marked, this.#find(matchId, id), this.#timeline(matchId), detected);
      this.#write(matchId, 'marked_moments', followed);
    });
    this.#events.notify('moments');
    return this.get(matchId, id);
  }

  #find(matchId: number, id: string): Merged {
    const found = this.#timeline(matchId).find(({ moment }) => moment.id === id);
    if (!found) throw new NotFoundError(`momentId: match ${matchId} has no moment "${id}".`);
    return found;
  }

  /** The reports merged, and then corrected. */
  #timeline(matchId: number): Merged[] {
    const { match } = this.#matches.get(matchId);
    const corrections = this.#read(matchId, 'moment_corrections');
    const [detected, marked] = [this.#read(matchId, 'detected_moments'), this.#read(matchId, 'marked_moments')];
    const merged = mergeReports(match, detected, marked, this.#read(matchId, 'listed_moments'));
    const listed = merged.map(({ moment }) => moment);
    // The list only keeps ids steady. Queues and the desk must still read the moments on a full disk.
    void catchDiskFault(() => this.#write(matchId, 'listed_moments', listed));
    return merged
      .map(({ moment, reportIds }) => {
        const correction = corrections[moment.id];
        const fields = Object.entries({ ...moment, ...correction, ...(correction?.at && { retimed: true }) });
        const corrected = Object.fromEntries(fields.filter(([, value]) => value !== null)) as Moment;
        return { moment: { ...corrected, team: corrected.side && match[corrected.side].name }, reportIds };
      })
      .toSorted((a, b) => Date.parse(a.moment.at) - Date.parse(b.moment.at));
  }

  /** For a match whose home and away have changed places: every report stays with its team. */
  swapSides(matchId: number) {
    for (const column of ['detected_moments', 'marked_moments', 'listed_moments'] as const) {
      this.#write(
        matchId,
        column,
        this.#read(matchId, column).map((moment) => onOtherSide(moment)),
      );
    }
    const corrections = Object.entries(this.#read(matchId, 'moment_corrections'));
    const swapped = corrections.map(([id, correction]) => [id, onOtherSide(correction)]);
    this.#write(matchId, 'moment_corrections', Object.fromEntries(swapped));
  }

  #read<Column extends keyof Columns>(matchId: number, column: Column): Columns[Column] {
    return JSON.parse(this.#db.column<string>(`SELECT ${column} FROM matches WHERE id = ?`, matchId)[0]!);
  }

  /** Returns whether the value changed. */
  #write<Column extends keyof Columns>(id: number, column: Column, value: Columns[Column]): boolean {
    const sql = `UPDATE matches SET ${column} = :json WHERE id = :id AND ${column} != :json`;
    return this.#db.run(sql, { id, json: JSON.stringify(value) }).changes > 0;
  }
}
