import type { Match } from '../../../shared/match.ts';
import type { Post } from '../../../shared/post.ts';
import { MatchWatcher } from '../../football/match-watcher.ts';
import { recordedMatches } from '../crowd/recorded-matches.ts';
import type { EvaluationContext, Figure } from './figure.ts';
import { mean } from './statistics.ts';

const SHARED_KICKOFF = '2017-09-23T14:00:00Z';
const COLLECTED_BY = /#\s?(?:stkche|mcicry|evebou|burhud|soumun|swawat)\b/gi;

/** The published rule: a team's name is in the text. */
function namesATeam({ home, away }: Match): (post: Post) => boolean {
  const names = [home, away].map(({ name }) =>
    (name.startsWith('Manchester') ? name : name.replace(/ (?:City|Town|United)$/, '')).toLowerCase(),
  );
  return ({ text }) => names.some((name) => text.toLowerCase().includes(name));
}

function isNotHeld(match: Match): (post: Post) => boolean {
  const watcher = new MatchWatcher(match);
  return (post) => watcher.observe(post).score >= 0.5;
}

/** Matches played at once are merged into one stream without their tags, and each must find its own posts again. */
export async function evaluateRelevance({
  data,
  onProgress,
}: Pick<EvaluationContext, 'data' | 'onProgress'>): Promise<Figure[]> {
  const matches = await Array.fromAsync(recordedMatches(data, 'matches', (kickoff) => kickoff === SHARED_KICKOFF));
  if (matches.length === 0) return [];
  const byId = new Map(matches.flatMap(({ posts }) => posts.map((post) => [post.id, post])));
  const stream = [...byId.values()]
    .map((post) => ({ ...post, text: post.text.replace(COLLECTED_BY, '') }))
    .sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
  onProgress(`Relevance: ${matches.length} matches in a stream of ${stream.length} posts`);

  const measure = (ruleFor: (match: Match) => (post: Post) => boolean) => {
    const results = matches.map(({ bare, posts }) => {
      const own = new Set(posts.map(({ id }) => id));
      const passed = stream.filter(ruleFor(bare));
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
  const [ours, published] = [measure(isNotHeld), measure(namesATeam)];
  return [
    { name: 'Mean F1, mixed stream', value: ours.f1, floor: 0.86 },
    { name: 'Mean precision', value: ours.precision, floor: 0.94 },
    { name: 'Mean recall', value: ours.recall },
    ...matches.map(({ match: { home, away } }, i) => ({
      name: `F1, ${home.shortName} v ${away.shortName}`,
      value: ours.results[i]!.f1,
    })),
    { name: 'Baseline, team name in the text: F1', value: published.f1 },
    { name: 'Baseline, team name in the text: precision', value: published.precision },
    { name: 'Baseline, team name in the text: recall', value: published.recall },
  ].map((figure) => ({ area: 'Relevance', ...figure }));
}
