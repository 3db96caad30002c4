import { readFileSync } from 'node:fs';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { type Match, type Side, type Team, otherSide } from '../../../shared/match.ts';
import type { Post } from '../../../shared/post.ts';
import { resourcePath } from '../../base/paths.ts';
import { parseMatch } from '../../football/matches/resolve-match.ts';
import { type CrowdTraits, createCast } from './cast.ts';
import { samplePosts } from './demo-match.ts';
import { seededChoices } from './random.ts';
import { parseScenes } from './script.ts';

const DAY = '2021-11-20';
const KICKOFF = `${DAY}T15:00:00.000Z`;
const BURST_MS = 4 * MINUTE_MS;

/** A match of resources/demo/saturday/matches.json. Its `talk` is in the parts of a scene, and is said of it alone. */
interface Entry {
  home: Pick<Team, 'name' | 'shortName' | 'code' | 'tags' | 'squad'>;
  away: Entry['home'];
  talk: string[];
  goals: { minute: number; side: Side; player: string; talk: string[] }[];
}

const read = (name: string) => readFileSync(resourcePath('demo', 'saturday', name), 'utf8').trim();
const timeOf = (timeMs: number) => new Date(timeMs).toISOString().slice(11, 19);

/** Puts words in place of a script's `$names`. */
const fill = (script: string, words: Record<string, string>) =>
  script.replace(/\$([a-zA-Z]+)/g, (_, name: string) => words[name]!);

function scriptOf(entry: Entry): string {
  const score = { home: 0, away: 0 };
  const goals = entry.goals.map(({ minute, side, player, talk }) => {
    score[side]++;
    const atMs = Date.parse(KICKOFF) + (minute - 0.5) * MINUTE_MS;
    const surname = player.split(' ').at(-1)!;
    return fill([read('goal.txt'), ...talk].join('\n'), {
      from: timeOf(atMs),
      to: timeOf(atMs + BURST_MS),
      scorers: side,
      conceders: otherSide(side),
      team: entry[side].shortName,
      player: surname,
      PLAYER: surname.toUpperCase(),
      score: `${entry.home.shortName} ${score.home}-${score.away} ${entry.away.shortName}`,
    });
  });
  const teams = { home: entry.home.shortName, away: entry.away.shortName };
  return [fill([read('play.txt'), ...entry.talk].join('\n'), teams), ...goals].join('\n');
}

function postsOf(entry: Entry, number: number): Post[] {
  const matchTag = `#${entry.home.code}${entry.away.code}`;
  const fansOf = ({ shortName, name, tags }: Entry['home']): CrowdTraits => ({
    handles: ['fan', 'end', 'faithful', 'exile'].map((kind) => `${shortName.toLowerCase()}-${kind}`),
    badges: ['⚽', '🧣'],
    bios: [`${name} {home and away|for life|since I was six}`],
    tags: [matchTag, `#${tags[0]}`, `#${tags[0]} ${matchTag}`],
  });
  const neutral = {
    handles: ['watches-all-four'],
    badges: ['⚽'],
    bios: ['Will watch any football'],
    tags: [matchTag],
  };
  const random = seededChoices(number);
  const cast = createCast(random, { home: fansOf(entry.home), away: fansOf(entry.away), neutral });
  return samplePosts(`sample-saturday-${number}`, parseScenes(scriptOf(entry), DAY), cast, random);
}

/** The first half of four matches that kick off together. Clubs, players, goals and posts are all invented. */
export function demoSaturday(): { match: Match; posts(): Post[] }[] {
  const entries: Entry[] = JSON.parse(read('matches.json'));
  return entries.map((entry, index) => {
    const events = entry.goals.map(({ minute, side, player }) => ({ kind: 'goal', minute, side, player }));
    const match = parseMatch({ home: entry.home, away: entry.away, kickoff: KICKOFF, events });
    return { match: { ...match, isInvented: true }, posts: () => postsOf(entry, index + 1) };
  });
}
