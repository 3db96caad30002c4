import { createRequire } from 'node:module';
import { moodOf } from '../../../shared/scores.ts';
import { SentimentRow } from '../classifier/label-files.ts';
import { splitOf } from '../training/split.ts';
import { readSet, scoreRows } from './classification-sets.ts';
import { macroRecall } from './classification.ts';
import type { Evaluation, Figure } from './figure.ts';

const FLOORS: Record<string, number> = { 'football.test': 0.69, 'semeval test split': 0.67 };

interface Vader {
  SentimentIntensityAnalyzer: { polarity_scores(text: string): { compound: number } };
}

export const evaluateSentiment: Evaluation = async (context) => {
  const { SentimentIntensityAnalyzer: vader }: Vader = createRequire(import.meta.url)('vader-sentiment');
  const read = (set: string) => readSet(context, set, 'sentiment', SentimentRow);
  const sets = {
    'football.test': await read('moderation/football.test'),
    'semeval test split': (await read('sentiment/semeval')).filter(({ key }) => splitOf(key) === 'test'),
  };
  const figures: Figure[] = [];
  for (const [set, rows] of Object.entries(sets)) {
    if (rows.length === 0) continue;
    context.onProgress(`Reading the moods of ${set}`);
    const { full, fast } = await scoreRows(rows, context);
    const figure = (name: string, scores: number[]) => ({
      area: 'Sentiment',
      name: `${set}: ${name}`,
      value: macroRecall(
        rows.map(({ sentiment }) => sentiment),
        scores.map(moodOf),
      ),
    });
    figures.push(
      {
        ...figure(
          'macro recall',
          full.map(({ sentiment }) => sentiment),
        ),
        floor: FLOORS[set],
      },
      figure(
        'macro recall, fast lane',
        fast.map(({ sentiment }) => sentiment),
      ),
      figure(
        'macro recall of VADER',
        rows.map(({ text }) => vader.polarity_scores(text).compound),
      ),
    );
  }
  return figures;
};
