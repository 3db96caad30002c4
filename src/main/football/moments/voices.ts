import { MINUTE_MS } from '../../../shared/durations.ts';
import { authorKey, type Post } from '../../../shared/post.ts';
import { bucketOf, hashText } from '../../base/text/hashing.ts';
import type { Token } from '../relevance/term.ts';

const COPY_MS = 3 * MINUTE_MS;
const MOST_WORDINGS = 20_000;

/** Accounts under one name speak with one voice. */
export const voiceOf = (post: Post) => post.author?.name?.toLowerCase() || authorKey(post) || post.id;

const opensWithLetter = (word: string) => (word[0]! >= 'a' && word[0]! <= 'z') || /^\p{L}/u.test(word);

/** Tags, emoji and serial numbers are how copies are made to differ. */
const isWording = ({ form, spelling, digits }: Token) =>
  digits?.length === 2 || (form !== 'tag' && opensWithLetter(spelling));

/** Tells a crowd from one message sent many times. */
export class Wordings {
  #lastSaidMs = new Map<number, number>();
  #older = new Map<number, number>();

  /** Notes the post, and says whether the same words were said a moment ago. */
  repeats(tokens: Token[], timeMs: number): boolean {
    let hash = 1;
    for (const token of tokens)
      if (isWording(token)) hash = hashText(token.spelling, 0, token.spelling.length, hash + 1);
    const wording = bucketOf(hash, 30);
    const lastMs = this.#lastSaidMs.get(wording) ?? this.#older.get(wording) ?? -Infinity;
    if (this.#lastSaidMs.size >= MOST_WORDINGS) [this.#older, this.#lastSaidMs] = [this.#lastSaidMs, new Map()];
    this.#lastSaidMs.set(wording, timeMs);
    return timeMs - lastMs < COPY_MS;
  }
}
