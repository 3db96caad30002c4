import type { MatchOverview } from '../../shared/contract/matches.ts';
import type { Moment } from '../../shared/match.ts';
import { NotFoundError } from '../base/errors.ts';
import type { Events } from '../base/events.ts';
import { mergeMoments } from '../football/moments/merge-moments.ts';
import type { Database } from './database.ts';
import type { MatchStore } from './match-store.ts';

/** Null clears a field. */
export type Correction = { [Field in 'kind' | 'at' | 'side' | 'player' | 'status']?: Moment[Field] | null };

interface Columns {
  detected_moments: Moment[];
  marked_moments: Moment[];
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
    const { match } = this.#matches.get(matchId);
    const corrections = this.#read(matchId, 'moment_corrections');
    const [detected, marked] = [this.#read(matchId, 'detected_moments'), this.#read(matchId, 'marked_moments')];
    const merged = mergeMoments(match, detected, marked, this.#read(matchId, 'listed_moments'));
    this.#write(matchId, 'listed_moments', merged);
    return merged
      .map((moment) => {
        const fields = Object.entries({ ...moment, ...corrections[moment.id] });
        const corrected = Object.fromEntries(fields.filter(([, value]) => value !== null)) as Moment;
        return { ...corrected, team: corrected.side && match[corrected.side].name };
      })
      .toSorted((a, b) => Date.parse(a.at) - Date.parse(b.at));
  }

  get(matchId: number, id: string): Moment {
    const moment = this.list(matchId).find((candidate) => candidate.id === id);
    if (!moment) throw new NotFoundError(`momentId: match ${matchId} has no moment "${id}".`);
    return moment;
  }

  learntTerms(matchId: number) {
    return this.#read(matchId, 'learnt_terms');
  }

  saveFindings(matchId: number, moments: Moment[], learntTerms: Columns['learnt_terms']) {
    this.#write(matchId, 'learnt_terms', learntTerms);
    if (this.#write(matchId, 'detected_moments', moments)) this.#events.notify('moments');
  }

  /** Returns the moment that the mark became, or merged into. */
  mark(matchId: number, mark: Pick<Moment, 'kind' | 'at' | 'side' | 'player'>): Moment {
    this.#matches.get(matchId);
    const marked = this.#read(matchId, 'marked_moments');
    const moment: Moment = { ...mark, id: `mark-${marked.length + 1}`, detectedAt: mark.at, source: 'editor' };
    this.#db.durably(() => this.#write(matchId, 'marked_moments', [...marked, moment]));
    this.#events.notify('moments');
    const distance = (other: Moment) =>
      (other.kind === mark.kind ? 0 : 1e15) + Math.abs(Date.parse(other.at) - Date.parse(mark.at));
    return this.list(matchId).toSorted((a, b) => distance(a) - distance(b))[0]!;
  }

  correct(matchId: number, id: string, correction: Correction): Moment {
    this.get(matchId, id);
    const corrections = this.#read(matchId, 'moment_corrections');
    const given = Object.entries(correction).filter(([, value]) => value !== undefined);
    corrections[id] = { ...corrections[id], ...Object.fromEntries(given) };
    this.#db.durably(() => this.#write(matchId, 'moment_corrections', corrections));
    this.#events.notify('moments');
    return this.get(matchId, id);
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
