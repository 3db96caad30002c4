import { stemmer } from 'stemmer';
import type { Post } from '../../../shared/post.ts';
import type { WatchTopic } from '../../../shared/risks.ts';
import { asDrawn } from '../../base/text/drawn.ts';
import { hashtagsOf, ownWords, splitName, withoutLinks } from '../../base/text/entities.ts';
import { wordsOf } from '../../base/text/words.ts';
import type { Embedding, Encoder } from '../../ml/encoder/encoder.ts';
import { dot } from '../../ml/nn/vectors.ts';
import { airedExtras } from '../terms/aired-text.ts';

/** The cosine from which a post is close in meaning to a topic's name or to one of its examples. */
const CLOSE = 0.5;
/** A name dominates an embedding, so a post must be nearer to "Harper's trial" than to "Harper" alone. */
const NEARER_THAN_A_PART = 0.03;
const MOST_PARTS = 24;
const FILLERS = new Set(['a', 'an', 'the', 'of', 'and', 'in', 'on', 'at', 'to', 'for']);

const stemsOf = (text: string) =>
  wordsOf(withoutLinks(asDrawn(text)))
    .filter((word) => !FILLERS.has(word))
    .map((word) => stemmer(word.replace(/'s$/, '')));

/** Its names together, and each of its words. */
function partsOf(text: string): string[] {
  const words = ownWords(text).split(' ');
  const names = words.filter((word) => /^\p{Lu}/u.test(word)).join(' ');
  return [...new Set([names, ...words])].filter((part) => part && part !== words.join(' ')).slice(0, MOST_PARTS);
}

/** An embedding's first half is the mean of its tokens, at unit length. */
const cosine = (a: Embedding, b: Embedding) => dot(a, 0, b, 0, a.length / 2);

/** A station's topics for the day. The fast lane finds them by their words, and the full lane by meaning too. */
export class WatchTopics {
  readonly #topics: { name: string; stems: string[] }[];
  readonly #lines: { name: string; text: string }[];
  #meanings?: { name: string; whole: Embedding; parts: Embedding[] }[];

  constructor(topics: readonly WatchTopic[] = []) {
    this.#topics = topics.map(({ name }) => ({ name, stems: stemsOf(name) }));
    this.#lines = topics.flatMap(({ name, examples }) => [name, ...examples].map((text) => ({ name, text })));
  }

  get isEmpty() {
    return this.#topics.length === 0;
  }

  has(name: string | undefined) {
    return this.#topics.some((topic) => topic.name === name);
  }

  /** Call it before `topicOf` is given an embedding. */
  async prepare(encoder: Encoder) {
    this.#meanings ??= await Promise.all(
      this.#lines.map(async ({ name, text }) => {
        const [whole, ...parts] = await encoder.embed([text, ...partsOf(text)]);
        return { name, whole: whole!, parts };
      }),
    );
  }

  /** The name of a topic that the post is about. */
  topicOf(post: Post, embedding?: Embedding): string | undefined {
    if (this.isEmpty) return undefined;
    const { prose, names } = airedExtras(post);
    const parts = [post.text, ...prose, ...[...hashtagsOf(post.text), ...names].map(splitName)];
    const stems = new Set(parts.flatMap(stemsOf));
    const named = this.#topics.find((topic) => topic.stems.length > 0 && topic.stems.every((stem) => stems.has(stem)));
    if (named || !embedding) return named?.name;
    return this.#meanings?.find(({ whole, parts }) => {
      const closeness = cosine(whole, embedding);
      return closeness >= CLOSE && parts.every((part) => closeness >= cosine(part, embedding) + NEARER_THAN_A_PART);
    })?.name;
  }
}
