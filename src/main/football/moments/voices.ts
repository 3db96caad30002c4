import { MINUTE_MS } from '../../../shared/durations.ts';
import { authorKey, type Post } from '../../../shared/post.ts';
import type { Token } from '../relevance/term.ts';

const COPY_MS = 3 * MINUTE_MS;
const MOST_WORDINGS = 20_000;

/** Accounts under one name speak with one voice. */
export const voiceOf = (post: Post) => post.author?.name?.toLowerCase() || authorKey(post) || post.id;

/** Tags, emoji and serial numbers are how copies are made to differ. */
const isWording = ({ form, spelling, digits }: Token) =>
  digits?.length === 2 || (form !== 'tag' && /^\p{L}/u.test(spelling));

/** Tells a crowd from one message sent many times. */
export class Wordings {
  #lastSaidMs = new Map<string, number>();
  #older = new Map<string, number>();

  /** Notes the post, and says whether the same words were said a moment ago. */
  repeats(tokens: Token[], timeMs: number): boolean {
    let wording = '';
    for (const token of tokens) if (isWording(token)) wording += `${token.spelling} `;
    const lastMs = this.#lastSaidMs.get(wording) ?? this.#older.get(wording) ?? -Infinity;
    if (this.#lastSaidMs.size >= MOST_WORDINGS) [this.#older, this.#lastSaidMs] = [this.#lastSaidMs, new Map()];
    this.#lastSaidMs.set(wording, timeMs);
    return timeMs - lastMs < COPY_MS;
  }
}
