import { MatchWatcher } from '../../../../src/main/football/match-watcher.ts';
import { parseMatch } from '../../../../src/main/football/matches/resolve-match.ts';

export const KICKOFF = '2021-11-27T12:30:00Z';
export const matchWith = (more = {}) =>
  parseMatch({ home: 'Arsenal', away: 'Newcastle United', kickoff: KICKOFF, ...more });
export const msAt = (minutes) => Date.parse(KICKOFF) + minutes * 60_000;
export const timeAt = (minutes) => new Date(msAt(minutes)).toISOString();

let count = 0;

/** By a new author, unless one is given. */
export function post(minutes, text, author = `author-${count}`) {
  return { id: String(count++), text, createdAt: timeAt(minutes), author: { id: author } };
}

/** Three seconds apart. */
export const burst = (minutes, texts) => texts.map((text, i) => post(minutes + i / 20, text));

export function watch(posts, match = matchWith()) {
  const watcher = new MatchWatcher(match);
  for (const each of posts) watcher.observe(each);
  return watcher;
}

export const goalFor = (minutes, score, scorer) =>
  burst(minutes, [
    `GOAL! Arsenal ${score} Newcastle`,
    `It is ${scorer} with the goal, ${score} #ARSNEW`,
    `Tidy from ${scorer}. Arsenal ${score} Newcastle`,
    `And ${scorer} scores! ${score} #ARSNEW`,
    `Oh ${scorer}! ${score} #ARSNEW`,
  ]);
