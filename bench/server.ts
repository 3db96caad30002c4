import { readFileSync } from 'node:fs';
import { MatchWatcher } from '../src/main/football/match-watcher.ts';
import { parseMatch } from '../src/main/football/matches/resolve-match.ts';
import { readAllPosts } from '../src/main/posts/read-posts.ts';
import { NearDuplicates } from '../src/main/stages/quality/near-duplicates/near-duplicates.ts';
import { crowdOf } from './crowd.ts';
import { LARGE, type Row, matchFiles, millisecondsOf, repeat, startServe, summary } from './measure.ts';

const { posts: POSTS, match: MATCH } = matchFiles(LARGE);
const readMatchFile = () => JSON.parse(readFileSync(MATCH, 'utf8'));

/** The stateless routes, each request with posts that the server has not seen. */
export async function benchRequests(): Promise<Row[]> {
  const [posts, match] = [await readAllPosts([POSTS]), readMatchFile()];
  await using server = await startServe();
  await server.call('score', { posts: posts.slice(0, 500) });
  const rows: Row[] = [];
  let next = 500;
  for (const size of [50, 500, 5000]) {
    for (const name of ['rank', 'score'] as const) {
      const times = await repeat(size > 500 ? 2 : 5, () => {
        const request = { posts: posts.slice(next, (next += size)), match };
        return millisecondsOf(() => server.call(name, request));
      });
      const limit = name === 'rank' && size === 500 ? 1000 : undefined;
      rows.push({ name: `POST /v1/${name}, ${size} posts`, ...summary(times), unit: 'ms', limit });
    }
  }
  return rows;
}

/** Relevance, folding and moment detection together, at one size and at ten times that. */
export async function benchWatching(): Promise<Row[]> {
  const match = { ...parseMatch(readMatchFile()), events: [] };
  const rows: Row[] = [];
  for (const size of [33_644, 336_440]) {
    const posts = [...(await crowdOf(size))];
    const [watcher, nearDuplicates] = [new MatchWatcher(match), new NearDuplicates()];
    const milliseconds = await millisecondsOf(async () => {
      for (const post of posts) {
        watcher.observe(post);
        nearDuplicates.add(post.text);
      }
    });
    const name = `relevance, folding and detection, ${size.toLocaleString('en')} posts`;
    rows.push({ name, value: (1000 * size) / milliseconds, unit: 'posts/s', floor: 5000 });
  }
  return rows;
}
