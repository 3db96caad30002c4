import type { StoredMatch } from '../../../shared/contract/matches.ts';
import { HOUR_MS } from '../../../shared/durations.ts';
import { shortTitle } from '../../../shared/match.ts';
import type { Services } from '../../live/services.ts';
import { type DeskState, approvalsOf } from './rules/state.ts';

/** Matches that kick off this close together, or approvals this recent, belong to one show. */
const SHOW_MS = 4 * HOUR_MS;

const isOnTogether = (a: StoredMatch, b: StoredMatch) =>
  a.kind === b.kind &&
  (a.kind === 'replay' || Math.abs(Date.parse(a.match.kickoff ?? '') - Date.parse(b.match.kickoff ?? '')) < SHOW_MS);

/** Names each post's match, and knows whether a viewer needs telling. The desk is read every second, so it caches. */
export class MatchNames {
  readonly #matches: Services['matches'];
  readonly #known = new Map<number, { title: string; hasCompany: boolean }>();

  constructor({ matches, events }: Services) {
    this.#matches = matches;
    events.on('change', (topic) => topic === 'matches' && this.#known.clear());
  }

  titleOf(matchId: number): string {
    return this.#read(matchId).title;
  }

  /** The title, if another match is on at the same time or has posts in the rundown. */
  labelOf(matchId: number, desk: DeskState, nowMs: number): string | undefined {
    const { title, hasCompany } = this.#read(matchId);
    const isMixed = () =>
      approvalsOf(desk).some((item) => nowMs - item.atMs < SHOW_MS && this.titleOf(item.matchId) !== title);
    return hasCompany || isMixed() ? title : undefined;
  }

  #read(matchId: number) {
    if (!this.#known.has(matchId)) {
      const all = this.#matches.list();
      const own = all.find(({ id }) => id === matchId);
      const title = own ? shortTitle(own.match) : '';
      const hasCompany = all.some((other) => own && isOnTogether(own, other) && shortTitle(other.match) !== title);
      this.#known.set(matchId, { title, hasCompany });
    }
    return this.#known.get(matchId)!;
  }
}
