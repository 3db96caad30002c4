import { readdirSync } from 'node:fs';
import { demoMatch, demoPosts } from '../../src/main/features/demo/demo-match.ts';
import { knownTeamNames } from '../../src/main/football/matches/known-teams.ts';
import { matchFromNames, readMatch } from '../../src/main/football/matches/resolve-match.ts';
import { readAllPosts } from '../../src/main/posts/read-posts.ts';
import { dataPath, hasData } from '../support/files.ts';

const MATCHES = 10;

/** Only words are kept: with no picture's address, the core has no reason to leave loopback. */
function fixtureOf(match, posts) {
  const script = posts
    .map(({ text, author, createdAt }, index) => ({
      afterMs: Date.parse(createdAt) - Date.parse(match.kickoff),
      text,
      handle: author?.handle?.replace(/\W/g, '') || `fan${index % 2000}`,
    }))
    .filter(({ afterMs }) => afterMs >= 0)
    .toSorted((a, b) => a.afterMs - b.afterMs);
  return { match: { ...match, events: [] }, goals: match.events.filter(({ kind }) => kind === 'goal'), script };
}

async function realFixtures() {
  const names = readdirSync(dataPath('matches')).filter((name) => name.endsWith('.json'));
  const fixtures = [];
  for (const path of names.map((name) => dataPath('matches', name)))
    fixtures.push(fixtureOf(readMatch(path), await readAllPosts([`${path}l.gz`])));
  return fixtures.toSorted((a, b) => b.script.length - a.script.length).slice(0, MATCHES);
}

/** The demo match, played by ten pairs of clubs. */
function inventedFixtures() {
  const [{ kickoff, events }, posts, clubs] = [demoMatch(), demoPosts(), knownTeamNames()];
  return Array.from({ length: MATCHES }, (_, index) => {
    const match = { ...matchFromNames(clubs[2 * index], clubs[2 * index + 1], kickoff), events };
    const rename = (text) => text.replace(/(Arsenal)|Newcastle/g, (_name, home) => match[home ? 'home' : 'away'].name);
    return fixtureOf(
      match,
      posts.map((post) => ({ ...post, text: rename(post.text) })),
    );
  });
}

/** Ten matches, busiest first, each with its posts from kick-off on. */
export const loadFixtures = async () => (hasData ? realFixtures() : inventedFixtures());
