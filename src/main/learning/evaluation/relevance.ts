import type { Match } from '../../../shared/match.ts';
import type { Post } from '../../../shared/post.ts';
import { MatchWatcher } from '../../football/match-watcher.ts';
import { dot, type Features, shippedWeights } from '../../football/weights.ts';
import { fitJudged, judge, type Judged } from '../crowd/fit-relevance.ts';
import { labelledStreams, mixedStream, readMatches } from '../crowd/labelled-streams.ts';
import type { RecordedMatch } from '../crowd/recorded-matches.ts';
import { type EvaluationContext, evaluationSeed, type Figure } from './figure.ts';
import { mean } from './statistics.ts';

/** The published rule: a team's name is in the text. */
function namesATeam({ home, away }: Match): (post: Post) => boolean {
  const names = [home, away].map(({ name }) =>
    (name.startsWith('Manchester') ? name : name.replace(/ (?:City|Town|United)$/, '')).toLowerCase(),
  );
  return ({ text }) => names.some((name) => text.toLowerCase().includes(name));
}

function isNotHeld(match: Match, relevance: Features): (post: Post) => boolean {
  const watcher = new MatchWatcher(match, { relevance });
  return (post) => watcher.observe(post).score >= 0.5;
}

/**
 * Matches played at once are merged into one stream without their tags, and each must find its own posts again.
 * Each match is judged by weights that were fitted again without it.
 */
export async function evaluateRelevance({
  data,
  onProgress,
}: Pick<EvaluationContext, 'data' | 'onProgress'>): Promise<Figure[]> {
  const all = await readMatches(data);
  const { matches, posts: stream } = mixedStream(all);
  if (matches.length === 0) return [];
  onProgress(`Relevance: ${matches.length} matches in a stream of ${stream.length} posts`);
  const examples = judge(await labelledStreams(data, all, evaluationSeed()), shippedWeights('relevance'));
  const without = new Map(
    all.map(({ file }) => [file, fitJudged(examples.filter((each) => each.file !== file && each.from !== file))]),
  );

  const measure = (ruleFor: (match: RecordedMatch) => (post: Post) => boolean) => {
    const results = matches.map((recorded) => {
      const own = new Set(recorded.posts.map(({ id }) => id));
      const passed = stream.filter(ruleFor(recorded));
      const right = passed.filter(({ id }) => own.has(id)).length;
      return {
        precision: right / Math.max(1, passed.length),
        recall: right / own.size,
        f1: (2 * right) / (passed.length + own.size),
      };
    });
    const meanOf = (key: keyof (typeof results)[number]) => mean(results.map((each) => each[key]));
    return { results, f1: meanOf('f1'), precision: meanOf('precision'), recall: meanOf('recall') };
  };
  const ours = measure(({ bare, file }) => isNotHeld(bare, without.get(file)!));
  const published = measure(({ bare }) => namesATeam(bare));
  const isHeld = ({ file, questions }: Judged) => questions.some((features) => dot(without.get(file)!, features) < 0);
  const heldOf = (isWanted: (example: Judged) => boolean) => mean(examples.filter(isWanted).map(isHeld).map(Number));
  return [
    { name: 'Mean F1, mixed stream', value: ours.f1, floor: 0.86 },
    { name: 'Mean precision', value: ours.precision, floor: 0.94 },
    { name: 'Mean recall', value: ours.recall },
    ...matches.map(({ match: { home, away } }, i) => ({
      name: `F1, ${home.shortName} v ${away.shortName}`,
      value: ours.results[i]!.f1,
    })),
    {
      name: 'Held, of posts model-labelled as about something else',
      value: heldOf(({ isYes, file, from }) => !isYes && from === file),
    },
    { name: 'Held, of posts model-labelled as about the match', value: heldOf(({ isYes }) => isYes) },
    { name: 'Held, of stray posts that are not football', value: heldOf(({ from }) => from === undefined) },
    { name: 'Baseline, team name in the text: F1', value: published.f1 },
    { name: 'Baseline, team name in the text: precision', value: published.precision },
    { name: 'Baseline, team name in the text: recall', value: published.recall },
  ].map((figure) => ({ area: 'Relevance', ...figure }));
}
