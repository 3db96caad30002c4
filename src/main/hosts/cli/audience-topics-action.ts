import { DEFAULT_MOST_TOPICS, findTopics } from '../../features/audience/topics/topic-model.ts';
import { oneLine, print } from './output.ts';
import { type TimeOptions, readFiles } from './read-action.ts';

export async function topics(
  files: string[],
  options: TimeOptions & { maxTopics?: number; seed: number; json?: boolean },
) {
  const posts = await readFiles(files, options);
  const found = findTopics(
    posts.map(({ text }) => text),
    options.maxTopics ?? DEFAULT_MOST_TOPICS,
    options.seed,
  );
  const { labels, model } = found;
  if (options.json) {
    for (const [d, { id }] of posts.entries()) await print({ id, topic: labels[d] }, true, String);
    return;
  }
  for (const [topic, members] of [...Map.groupBy(labels.keys(), (d) => labels[d]!)].toSorted(([a], [b]) => a - b)) {
    const fit = (d: number) => model.typicality(found.posts[d]!, topic);
    const typical = posts[members.reduce((best, d) => (fit(d) > fit(best) ? d : best))]!;
    const heading = `${topic}. ${model.topWords(topic).join(', ')}  (${members.length} of ${posts.length} posts)`;
    await print(`${heading}\n    ${oneLine(typical.text)}`, false, String);
  }
}
