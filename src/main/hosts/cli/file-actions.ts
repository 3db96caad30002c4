import { FilterOptions, RankChoices } from '../../../shared/contract/ranking.ts';
import type { Moment } from '../../../shared/match.ts';
import type { ScoredPost } from '../../../shared/scored-post.ts';
import { moodOf } from '../../../shared/scores.ts';
import { parseInput } from '../../base/parse-input.ts';
import { readMatch } from '../../football/matches/resolve-match.ts';
import { thresholdsFrom } from '../../ranking/holds.ts';
import { withKnownLikes } from '../../ranking/known-likes.ts';
import { rankPosts } from '../../ranking/rank-posts.ts';
import { scoreInBatches } from '../../ranking/score-posts.ts';
import { watchPosts } from '../../ranking/watch-posts.ts';
import { oneLine, print, printAll, tell } from './output.ts';
import { type TimeOptions, byline, readFiles, readUndeleted } from './read-action.ts';
import { withModels } from './with-models.ts';

interface Options extends TimeOptions {
  json?: boolean;
  match?: string;
  history?: string[];
}

const percent = (share: number) => `${Math.round(share * 100)}%`;

function describe(post: ScoredPost, heading: string): string {
  const { text, categorical, numerical } = post.attention;
  const facts = [
    `worth ${post.worth.toFixed(2)}`,
    `~${post.predictedLikes} likes`,
    moodOf(post.sentiment),
    `toxicity ${post.toxicity.toFixed(2)}`,
    `attention: text ${percent(text)}, categorical ${percent(categorical)}, numerical ${percent(numerical)}`,
    ...(post.held.length > 0 ? [`HELD: ${post.held.join(', ')}`] : []),
  ];
  return `${heading}  ${byline(post)}\n    ${oneLine(post.text)}\n    ${facts.join(' · ')}`;
}

export async function score(files: string[], options: Options) {
  const thresholds = thresholdsFrom(parseInput(FilterOptions, options, '--'));
  const match = options.match === undefined ? undefined : readMatch(options.match);
  await withModels(async (models, encoder) => {
    const posts = await readFiles(files, options);
    const history = withKnownLikes(await readFiles(options.history, options), posts);
    for await (const batch of scoreInBatches(posts, { models, encoder, match, history, thresholds })) {
      await printAll(batch, options.json, (post) => describe(post, post.id));
    }
  });
}

export async function rank(files: string[], options: Options & { match: string }) {
  const choices = parseInput(RankChoices, options, '--');
  const match = readMatch(options.match);
  await withModels(async (models, encoder) => {
    const posts = await readUndeleted(files, options);
    const history = withKnownLikes(await readFiles(options.history, options), posts);
    const thresholds = thresholdsFrom(choices);
    const ranked = await rankPosts(posts, { ...choices, models, encoder, match, history, thresholds });
    if (ranked.length === 0) tell('No post is left: all are held or outside the span. `score` gives the reasons.');
    for (const post of ranked) {
      const heading = `${post.rank}.${post.similar > 0 ? ` (+${post.similar} similar)` : ''}`;
      await print(post, options.json, () => describe(post, heading));
    }
  });
}

export async function moments(files: string[], options: Options & { match: string }) {
  const match = readMatch(options.match);
  const line = ({ id, at, kind, team, player, source }: Moment) =>
    `${id.padEnd(24)} ${at.slice(11, 19)}  ${[kind, team, player].filter(Boolean).join(', ')}  (from the ${source})`;
  for (const moment of (await watchPosts(await readFiles(files, options), match)).moments) {
    await print({ team: null, player: null, ...moment }, options.json, () => line(moment));
  }
}
