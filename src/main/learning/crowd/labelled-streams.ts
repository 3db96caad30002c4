import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { HOUR_MS } from '../../../shared/durations.ts';
import type { Match } from '../../../shared/match.ts';
import { type Post, timeOf } from '../../../shared/post.ts';
import { type Random, seededRandom, shuffled } from '../../base/random.ts';
import { codesOf, isInternational } from '../../football/relevance/team-names.ts';
import { readPosts } from '../../posts/read-posts.ts';
import { readSections } from '../../stages/terms/word-lists.ts';
import { shippedLabelsFor } from '../engagement/worth-labels.ts';
import { type RecordedMatch, recordedMatches } from './recorded-matches.ts';

const SHARED_KICKOFF = '2017-09-23T14:00:00Z';
const COLLECTED_BY = /#\s?(?:stkche|mcicry|evebou|burhud|soumun|swawat)\b/gi;
/** Posts about the pandemic, which stand for all that is not football. */
const NOT_FOOTBALL = ['engagement', 'covid-2021.jsonl.gz'];
const STRAYS_A_STREAM = 300;
const COUNTRY_COPIES = 10;
const UNTAGGED = 0.5;
const BY_FANS = 0.25;

/** Posts to play through a match, with the answer for some. */
export interface LabelledStream {
  /** The match's file. */
  file: string;
  match: Match;
  posts: Post[];
  labels: Map<string, Label>;
}

export interface Label {
  isRelevant: boolean;
  /** The file that the post came from. */
  from?: string;
}

/** The matches that were played at once, and their posts as one stream without the tags that they were collected by. */
export function mixedStream(all: RecordedMatch[]) {
  const matches = all.filter(({ match }) => match.kickoff === SHARED_KICKOFF);
  const byId = new Map(matches.flatMap(({ posts }) => posts.map((post) => [post.id, post])));
  const posts = [...byId.values()]
    .map((post) => ({ ...post, text: post.text.replace(COLLECTED_BY, '') }))
    .sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
  return { matches, posts };
}

export const readMatches = async (data: string) => [
  ...(await Array.fromAsync(recordedMatches(data, 'matches'))),
  ...(await Array.fromAsync(recordedMatches(data, 'world'))),
];

/** From the worth labels, which leave out every test post. A promotion's subject was never judged. */
function ownLabels({ file }: RecordedMatch): [string, Label][] {
  return [...shippedLabelsFor(file)]
    .filter(([, { label }]) => !label?.includes('promo'))
    .map(([id, { label }]) => [id, { isRelevant: !label?.includes('elsewhere'), from: file }]);
}

/** Strips the match's tag from some posts: all were collected by it, but most fans do not use it. */
function tagRemover({ home, away }: Match, random: Random): (post: Post) => Post {
  const tag = new RegExp(`#\\s?(?:${codesOf(home).join('|')})(?:${codesOf(away).join('|')})\\b`, 'gi');
  return (post) => (random() < UNTAGGED ? { ...post, text: post.text.replace(tag, '') } : post);
}

/** One recorded match stands for all internationals, so it gets each post about a country several times. */
function writtenStrays(match: Match): Post[] {
  const {
    places = [],
    outbursts = [],
    countries = [],
  } = Object.fromEntries(readSections('labels', 'written-elsewhere.txt'));
  const ofCountries = isInternational(match)
    ? countries.flatMap((text) => Array<string>(COUNTRY_COPIES).fill(text))
    : [];
  return [...places, ...outbursts, ...ofCountries].map((text, i) => ({
    id: `written-${i}`,
    text: text.replace('TEAM', (i % 2 ? match.home : match.away).shortName),
  }));
}

/** A real stray takes a match post's time, and sometimes its author. A written one gets any time, so few land on a goal. */
function dealInto({ bare, posts }: RecordedMatch, strays: Post[], random: Random): Post[] {
  return strays.map((stray) => {
    const anyTimeMs = Date.parse(bare.kickoff!) + (4 * random() - 1) * HOUR_MS;
    if (!stray.author) return { ...stray, createdAt: new Date(anyTimeMs).toISOString() };
    const { createdAt, author } = posts[Math.floor(random() * posts.length)]!;
    return { ...stray, createdAt, author: random() < BY_FANS ? author : stray.author };
  });
}

/** Each match as it was collected, with stray posts dealt into it, and each of the mixed stream's matches. */
export async function labelledStreams(data: string, all: RecordedMatch[], seed: number): Promise<LabelledStream[]> {
  const random = seededRandom(seed);
  const path = join(data, ...NOT_FOOTBALL);
  const strays = shuffled(existsSync(path) ? (await Array.fromAsync(readPosts(path))).flat() : [], random);
  const alone = all.map((recorded) => {
    const { file, bare } = recorded;
    const posts = recorded.posts.map(tagRemover(bare, random));
    const dealt = dealInto(recorded, [...strays.splice(0, STRAYS_A_STREAM), ...writtenStrays(bare)], random);
    const labels = new Map([
      ...ownLabels(recorded),
      ...dealt.map(({ id }): [string, Label] => [id, { isRelevant: false }]),
    ]);
    return {
      file,
      match: bare,
      labels,
      posts: [...posts, ...dealt].sort((a, b) => (timeOf(a) ?? 0) - (timeOf(b) ?? 0)),
    };
  });

  const mixed = mixedStream(all);
  const labelled = mixed.matches.flatMap(ownLabels);
  const together = mixed.matches.map((recorded) => {
    const own = new Set(recorded.posts.map(({ id }) => id));
    const others = labelled
      .filter(([id]) => !own.has(id))
      .map(([id, { from }]): [string, Label] => [id, { isRelevant: false, from }]);
    return {
      file: recorded.file,
      match: recorded.bare,
      posts: mixed.posts,
      labels: new Map([...others, ...ownLabels(recorded)]),
    };
  });
  return [...alone, ...together];
}
