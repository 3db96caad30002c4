import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Match } from '../../../shared/match.ts';
import { asDedicated, type Post, timeOf } from '../../../shared/post.ts';
import { matchFromNames, readMatch } from '../../football/matches/resolve-match.ts';
import { readPosts } from '../../posts/read-posts.ts';

export interface RecordedMatch {
  file: string;
  /** With its events, which are the truth. */
  match: Match;
  /** Teams and kick-off only, which is all that the product is given. */
  bare: Match;
  /** In time order. */
  posts: Post[];
}

/** The matches of one collection in a data folder that kicked off at a wanted time, one at a time. */
export async function* recordedMatches(
  data: string,
  collection: 'matches' | 'threads' | 'world',
  isWanted: (kickoff: string) => boolean = () => true,
): AsyncGenerator<RecordedMatch> {
  const folder = join(data, collection);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  for (const name of names.filter((each) => each.endsWith('.json')).sort()) {
    const match = readMatch(join(folder, name));
    if (!match.kickoff || !isWanted(match.kickoff)) continue;
    const file = join(folder, `${name}l.gz`);
    const read = (await Array.fromAsync(readPosts(file))).flat();
    const posts = asDedicated(read, collection === 'threads').sort((a, b) => (timeOf(a) ?? 0) - (timeOf(b) ?? 0));
    yield { file, match, bare: matchFromNames(match.home.name, match.away.name, match.kickoff), posts };
  }
}
