import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Match } from '../../../shared/match.ts';
import type { Post } from '../../../shared/post.ts';
import { matchFromNames, readMatch } from '../../football/matches/resolve-match.ts';
import { readPosts } from '../../posts/read-posts.ts';

export interface RecordedMatch {
  /** With its events, which are the truth. */
  match: Match;
  /** Teams and kick-off only, which is all that the product is given. */
  bare: Match;
  posts: Post[];
}

/** The matches in a data folder that kicked off at a wanted time, one at a time. */
export async function* recordedMatches(
  data: string,
  isWanted: (kickoff: string) => boolean,
): AsyncGenerator<RecordedMatch> {
  const folder = join(data, 'matches');
  for (const file of readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .sort()) {
    const match = readMatch(join(folder, file));
    if (!match.kickoff || !isWanted(match.kickoff)) continue;
    const posts = (await Array.fromAsync(readPosts(join(folder, `${file}l.gz`)))).flat();
    yield { match, bare: matchFromNames(match.home.name, match.away.name, match.kickoff), posts };
  }
}
