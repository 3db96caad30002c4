import { mapPaced } from '../../../base/pacing.ts';
import { type Fields, fields, list } from '../../../posts/values.ts';
import type { MatchStore } from '../../../storage/match-store.ts';
import { RULE_CHARS, queriesFor } from './queries.ts';
import type { Rules } from './rules.ts';

/** Puts the rules of several matches on the one stream, and tells from them which matches a post is for. */
export class MatchRules {
  readonly #matches: MatchStore;
  readonly #rules: Rules;
  /** By match: its rules, and the match that they were made from, as JSON. */
  #made = new Map<number, { json: string; values: string[]; tags: unknown[] }>();
  #isSet = false;

  constructor(matches: MatchStore, rules: Rules) {
    this.#matches = matches;
    this.#rules = rules;
  }

  areSetFor(matchIds: readonly number[]) {
    const isCurrent = (matchId: number) => this.#made.get(matchId)?.json === this.#jsonOf(matchId);
    return this.#isSet && matchIds.length === this.#made.size && matchIds.every(isCurrent);
  }

  async set(matchIds: readonly number[], signal: AbortSignal) {
    this.#isSet = false;
    const made = new Map(await mapPaced(matchIds, (matchId) => [matchId, this.#make(matchId)] as const));
    this.#made = made;
    await this.#rules.set([...new Set(made.values().flatMap(({ values }) => values))], signal);
    this.#isSet = true;
  }

  /** A post that came by a rule of someone else's has been paid for too, and goes to every match. */
  matchesOf({ matching_rules: met }: Fields, streamed: readonly number[]): readonly number[] {
    const metTags = list(met).map((rule) => fields(rule).tag);
    const found = [...this.#made].filter(([, { tags }]) => tags.some((tag) => metTags.includes(tag)));
    // A match that has just been dropped keeps what its rules still bring.
    const stored = found.map(([matchId]) => matchId).filter((matchId) => this.#matches.has(matchId));
    return stored.length > 0 ? stored : streamed;
  }

  #make(matchId: number) {
    const [json, old] = [this.#jsonOf(matchId), this.#made.get(matchId)];
    if (old?.json === json) return old;
    const values = json ? queriesFor(JSON.parse(json), RULE_CHARS) : [];
    return { json, values, tags: values.map((value) => this.#rules.tagOf(value)) };
  }

  /** Without its events, which change often and add no term. Empty once it is deleted. */
  #jsonOf(matchId: number) {
    return this.#matches.has(matchId) ? JSON.stringify({ ...this.#matches.get(matchId).match, events: [] }) : '';
  }
}
