import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { seededRandom } from '../src/main/base/random.ts';
import { readAllPosts } from '../src/main/posts/read-posts.ts';
import type { Post } from '../src/shared/post.ts';
import { LARGE, matchFiles, scratchFolder } from './measure.ts';

const NEARBY = 100;

/**
 * The large match with a crowd of any size. Each further pass over its posts has new ids and authors, and borrows
 * the end of each text from another post, so that the extra posts are not mere copies.
 */
export async function crowdOf(size: number): Promise<Iterable<Post>> {
  const real = await readAllPosts([matchFiles(LARGE).posts]);
  const passes = Math.ceil(size / real.length);
  function* posts() {
    for (let count = 0; count < size; count++) {
      const [index, pass] = [Math.floor(count / passes), count % passes];
      const post = real[index]!;
      const ending = real[(index + pass * 7) % real.length]!.text.split(' ').slice(2, 7).join(' ');
      const author = { ...post.author, id: `${post.author?.id}-${pass}` };
      yield pass === 0 ? post : { ...post, id: `${post.id}-${pass}`, text: `${post.text} ${ending}`, author };
    }
  }
  return posts();
}

/**
 * Posts without end, of which nearly none is like another: each has the first half of one real post and the second half
 * of a distant one. The first `aMatch` of them span the large match.
 */
export async function variedPosts(aMatch: number): Promise<Generator<Post, never>> {
  const real = await readAllPosts([matchFiles(LARGE).posts]);
  const halves = real.map(({ text }) => {
    const words = text.split(' ');
    return [words.slice(0, words.length >> 1).join(' '), words.slice(words.length >> 1).join(' ')] as const;
  });
  const random = seededRandom(1);
  const below = (count: number) => Math.floor(random() * count);
  function* posts(): Generator<Post, never> {
    for (let count = 0; ; count++) {
      const now = Math.min(real.length - 1, Math.floor((count * real.length) / aMatch));
      const opening = (now + below(NEARBY)) % real.length;
      const post = real[opening]!;
      const text = `${halves[opening]![0]} ${halves[below(real.length)]![1]}`;
      const author = { ...post.author, id: `${post.author?.id}-${below(NEARBY)}` };
      yield { ...post, id: `varied-${count}`, text, author, createdAt: real[now]!.createdAt };
    }
  }
  return posts();
}

export async function crowdFile(size: number): Promise<string> {
  const path = join(scratchFolder(), `crowd-${size}.jsonl`);
  await pipeline(
    Iterator.from(await crowdOf(size)).map((post) => `${JSON.stringify(post)}\n`),
    createWriteStream(path),
  );
  return path;
}
