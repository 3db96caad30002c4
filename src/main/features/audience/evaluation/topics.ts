import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type Evaluation, evaluationSeed } from '../../../learning/evaluation/figure.ts';
import { findTopics } from '../topics/topic-model.ts';

const STARTING_TOPICS = 500;

function entropy(labels: readonly unknown[]): number {
  const shares = Array.from(Map.groupBy(labels, (label) => label).values(), ({ length }) => length / labels.length);
  return shares.reduce((sum, share) => sum - share * Math.log(share), 0);
}

/** Normalised by the geometric mean of the two entropies, as in the GSDMM paper. */
export function mutualInformation(truth: readonly number[], found: readonly number[]): number {
  const [ofTruth, ofFound] = [entropy(truth), entropy(found)];
  const joint = entropy(truth.map((label, i) => `${label} ${found[i]}`));
  return (ofTruth + ofFound - joint) / Math.sqrt(ofTruth * ofFound) || 0;
}

export const evaluateTopics: Evaluation = async ({ data, onProgress }) => {
  onProgress('Clustering google-news-titles');
  const lines = gunzipSync(readFileSync(join(data, 'audience/google-news-titles.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  const rows = lines.map((line): { text: string; cluster: number } => JSON.parse(line));
  const { labels, model } = findTopics(
    rows.map(({ text }) => text),
    STARTING_TOPICS,
    evaluationSeed(),
  );
  const value = mutualInformation(
    rows.map(({ cluster }) => cluster),
    labels,
  );
  return [
    { area: 'Topics', name: `google-news-titles: NMI, from ${STARTING_TOPICS} topics`, value, floor: 0.85 },
    { area: 'Topics', name: 'google-news-titles: topics left', value: model.counts.topics },
  ];
};
