import { HOUR_MS } from '../../../../shared/durations.ts';
import type { Match } from '../../../../shared/match.ts';
import { type Fields, fields, list, string } from '../../../posts/values.ts';
import { mentionReader } from '../match-terms.ts';

/** How long after a plain mention of the match its author is taken to be watching it. */
const WATCHING_MS = 2 * HOUR_MS;
const WATCHERS_KEPT = 100_000;

/** A post's text with its tags, which need not be in the text. Facets' offsets can be wrong, and are not used. */
function wordsIn({ text, tags, facets }: Fields): string {
  const features = list(facets).flatMap((facet) => list(fields(facet).features));
  const allTags = [...list(tags), ...features.map((feature) => fields(feature).tag)].filter(string);
  return [string(text), ...allTags.map((tag) => `#${tag}`)].join(' ');
}

/** Jetstream has no keyword filter. This picks the posts that one match should see, from all of Bluesky's. */
export class MatchFilter {
  /** When each author last named the match plainly. Their "GET IN!" names nothing, and is wanted too. */
  readonly #watchers = new Map<string, number>();
  #read?: ReturnType<typeof mentionReader>;
  #json = '';

  constructor(match: Match) {
    this.follow(match);
  }

  /** Call it whenever the match may have changed. */
  follow(match: Match) {
    const json = JSON.stringify(match);
    if (json !== this.#json) this.#read = mentionReader(match);
    this.#json = json;
  }

  wants(did: string, record: Fields, timeMs: number): boolean {
    const mention = this.#read!(wordsIn(record));
    if (mention === 'plain') {
      if (this.#watchers.size >= WATCHERS_KEPT) this.#watchers.clear();
      this.#watchers.set(did, timeMs);
    }
    return mention !== undefined || (!record.reply && timeMs - (this.#watchers.get(did) ?? -Infinity) < WATCHING_MS);
  }
}
