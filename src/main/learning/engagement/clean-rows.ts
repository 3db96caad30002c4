import { isForeign, isRepost, isTruncated } from '../../stages/quality/quality.ts';
import { nearAnyOf } from '../classifier/test-texts.ts';
import { type Row, type RowContext, THREADS, isMatch, sideOf } from './rows.ts';
import type { WorthLabel } from './worth-labels.ts';

const FAULTS = Object.entries({ truncated: isTruncated, 'not English': isForeign, repost: isRepost });

/** Upvotes show that a comment is worth reading but not that it may air, so its label allows `unfit`. */
const UPVOTED = { share: 0.1, label: ['airable', 'lead', 'unfit'] satisfies WorthLabel } as const;

/** Drops what would mislead training. Held-out rows lose only their duplicates, so figures are for posts as they come. */
export function cleanRows(rows: Row[], { count }: Pick<RowContext, 'count'>): Row[] {
  const seen = new Set<string>();
  const isNearTest = nearAnyOf(rows.flatMap(({ post, isGradedTest }) => (isGradedTest ? post.text : [])));
  function faultOf(row: Row): string | undefined {
    const { post, label } = row;
    const identity = `${post.id} ${label ?? ''}`;
    if (seen.has(identity)) return 'duplicate';
    seen.add(identity);
    if (isMatch(row) && (row.isGradedTest || isNearTest(post))) return 'graded test post, or a near-duplicate';
    if (label || sideOf(row) !== 'train') return undefined;
    // Check only a match post's flags, not its text: bots' truncated copies are useful examples of low likes.
    const judged = isMatch(row) ? { ...post, text: '' } : post;
    return FAULTS.find(([, has]) => has(judged))?.[0];
  }
  for (const fault of ['duplicate', ...FAULTS.map(([name]) => name)]) count(fault, 0);
  const kept = rows.filter((row) => {
    const fault = faultOf(row);
    if (fault) count(fault, 1);
    return !fault;
  });
  return withVotes(kept);
}

/** Gives the most upvoted comments of each thread a weak label, unless they have a label already. */
function withVotes(rows: Row[]): Row[] {
  const comments = rows.filter((row) => row.collection === THREADS && sideOf(row) === 'train');
  const upvoted = new Set(
    [...Map.groupBy(comments, ({ file }) => file).values()].flatMap((thread) =>
      thread.toSorted((a, b) => (b.post.likes ?? 0) - (a.post.likes ?? 0)).slice(0, UPVOTED.share * thread.length),
    ),
  );
  return rows.map((row) => (upvoted.has(row) && !row.label ? { ...row, label: UPVOTED.label } : row));
}
