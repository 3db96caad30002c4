import { inParts } from '../../base/long-lists.ts';
import { asDrawn } from '../../base/text/drawn.ts';
import { withoutLinks } from '../../base/text/entities.ts';
import type { PostStore } from '../../storage/post-store.ts';
import type { Said } from './voices.ts';

const LONGEST_TEXT = 2000;
const POSTS_A_PART = 16;
const BLOCK = 1024;
const NOTHING: readonly number[] = [];

/** Which of a list of things a text names, by their places in the list. */
export type Finder = (text: string) => number[];

export interface Mention extends Said {
  found: readonly number[];
}

/** Reads each post once, so that a live count costs only its new posts. It keeps none of their words. */
export class Mentions {
  readonly #posts: PostStore;
  readonly #find: Finder;
  /** By key, in small blocks, since one very large map stops the core each time that it grows. */
  readonly #read = new Map<number, (readonly number[] | undefined)[]>();

  constructor(posts: PostStore, find: Finder) {
    this.#posts = posts;
    this.#find = find;
  }

  /** The posts that name anything. What a post quotes is someone else's voice, and is not read. */
  async among(posts: readonly Said[]): Promise<Mention[]> {
    const mentions: Mention[] = [];
    const readPart = (from: number, to: number) => {
      for (const post of posts.slice(from, to)) {
        const found = (this.#blockOf(post.key)[post.key % BLOCK] ??= this.#readPost(post.key));
        if (found.length > 0) mentions.push({ ...post, found });
      }
    };
    await inParts(posts.length, readPart, POSTS_A_PART);
    return mentions;
  }

  /** For a post that has been edited. */
  forget(key: number) {
    this.#blockOf(key)[key % BLOCK] = undefined;
  }

  #blockOf(key: number) {
    const number = Math.floor(key / BLOCK);
    if (!this.#read.has(number)) this.#read.set(number, Array.from({ length: BLOCK }));
    return this.#read.get(number)!;
  }

  #readPost(key: number) {
    const text = this.#posts.byKey(key)?.post.text ?? '';
    const found = this.#find(withoutLinks(asDrawn(text.slice(0, LONGEST_TEXT))));
    return found.length > 0 ? found : NOTHING;
  }
}
