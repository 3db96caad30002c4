import { moodOf } from '../../../../src/shared/scores.ts';

/** What makes a post held for each reason that lies in the post itself. */
export const FLAWS = {
  truncated: { truncated: true },
  language: { lang: 'fr' },
  repost: { isRepost: true },
  spam: { text: 'Watch Arsenal vs Newcastle LIVE STREAM free HD, click here https://example.org/tv #live #stream' },
  sensitive: { sensitive: true },
  emote: { hasEmotes: true },
  risk: { text: 'Arsenal to win this is a great price with Betfair, Newcastle look tired' },
  irrelevant: { text: 'My sourdough has finally risen' },
};
/** Holds that an editor switches on for posts that may already be approved. */
export const FILTERS = ['toxic', 'swearing', 'sentiment', 'risk'];
export const LISTED_WORD = 'finish';
export const WATCHED_WORD = 'defended';
const NEVER_RELEASED = ['truncated', 'sensitive'];

export const wordsOf = ({ text, name }) => `${name}: ${text}`;

/** The match-day rules for live outputs, stated again without any of the desk's code. */
export class Account {
  filters = new Set();
  /** What editors have decided, such as "approved 1" (with the words that they read) or "blocked @fan_1". */
  decided = new Map();
  /** By desk and mode, the changes that each act made to `decided`. */
  histories = new Map();

  /** `read` gives a stored post with its sentiment, and `flaws` the built-in hold of each post that has one. */
  constructor(read, flaws) {
    Object.assign(this, { read, flaws });
  }

  words(id) {
    const { post } = this.read(id);
    return wordsOf({ ...post, ...post.author });
  }

  holds(id) {
    const { post, sentiment } = this.read(id);
    const catches = {
      toxic: true,
      swearing: post.text.includes(LISTED_WORD),
      risk: post.text.includes(WATCHED_WORD),
      sentiment: moodOf(sentiment) === 'positive',
    };
    return [this.flaws[id] ?? [], [...this.filters].filter((filter) => catches[filter])].flat();
  }

  mayShow(id) {
    const { decided } = this;
    if (!this.read(id) || decided.get(`approved ${id}`) !== this.words(id) || decided.has(`rejected ${id}`))
      return false;
    const release = decided.get(`released ${id}`);
    const isReleased = (hold) =>
      release?.words === this.words(id) && release.holds.includes(hold) && !NEVER_RELEASED.includes(hold);
    return !decided.has(`blocked @${this.read(id).post.author.handle}`) && this.holds(id).every(isReleased);
  }

  /** A post enters an output only from the current segment. The main one is 0. */
  mayTake(id) {
    return this.mayShow(id) && this.decided.get(`segment ${id}`) === this.current;
  }

  get current() {
    return this.decided.get('current') ?? 0;
  }

  /** An undefined value takes a decision away. */
  decide(history, changes) {
    const undo = Object.entries(changes).map(([key, after]) => ({ key, after, before: this.decided.get(key) }));
    this.histories.set(history, [...(this.histories.get(history) ?? []), undo]);
    for (const { key, after } of undo) this.#set(key, after);
  }

  undo(history) {
    for (const { key, before, after } of this.histories.get(history).pop())
      if (this.decided.get(key) === after) this.#set(key, before);
  }

  #set(key, value) {
    if (value === undefined) this.decided.delete(key);
    else this.decided.set(key, value);
  }
}
