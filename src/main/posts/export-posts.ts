import type { Post } from '../../shared/post.ts';
import { predictedLikes, type HoldReason, type Scores } from '../../shared/scores.ts';
import { BYTE_ORDER_MARK, csvLine, type Cell } from './safe-csv.ts';
import { POST_COLUMNS, postCells } from './tables/exported-table.ts';

export interface ExportRow {
  post: Post;
  scores?: Scores;
  held?: HoldReason[];
  rank?: number;
}

const SCORE_COLUMNS: Record<string, (scores: Scores) => Cell> = {
  engagement: (scores) => scores.engagement,
  predictedLikes: (scores) => predictedLikes(scores.engagement),
  toxicity: (scores) => scores.toxicity,
  hate: (scores) => scores.hate,
  tier: (scores) => scores.tier,
  sentiment: (scores) => scores.sentiment,
  'attention.text': (scores) => scores.attention.text,
  'attention.categorical': (scores) => scores.attention.categorical,
  'attention.numerical': (scores) => scores.attention.numerical,
  lane: (scores) => scores.lane,
  worth: (scores) => scores.worth,
};

const csvRow = ({ post, scores, held, rank }: ExportRow) =>
  csvLine([
    rank,
    ...postCells(post),
    held?.join(' '),
    ...Object.values(SCORE_COLUMNS).map((cell) => scores && cell(scores)),
  ]);

const jsonRow = ({ post, scores, held, rank }: ExportRow) =>
  `${JSON.stringify({ rank, ...post, held, ...scores, predictedLikes: scores && predictedLikes(scores.engagement) })}\n`;

/** A file's lines, each with its line end. `readPosts` reads either format back to the same posts. */
export async function* exportLines(
  rows: AsyncIterable<ExportRow> | Iterable<ExportRow>,
  format: 'csv' | 'jsonl',
): AsyncIterable<string> {
  if (format === 'csv')
    yield BYTE_ORDER_MARK + csvLine(['rank', ...POST_COLUMNS, 'held', ...Object.keys(SCORE_COLUMNS)]);
  for await (const row of rows) yield format === 'csv' ? csvRow(row) : jsonRow(row);
}
