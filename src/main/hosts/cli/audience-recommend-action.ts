import { InputError } from '../../base/errors.ts';
import { joinPosts, topicOfEvent } from '../../features/audience/file-log.ts';
import { recommend } from '../../features/audience/recommend.ts';
import { pairsOf, readEvents, readModel, warnOfLeftOut } from './audience-files.ts';
import { print, tell } from './output.ts';
import { readFiles } from './read-action.ts';

export async function recommendSlates(
  file: string,
  options: { model: string; size: number; posts?: string; value?: string[]; json?: boolean },
) {
  const saved = readModel(options.model);
  const { topics } = saved.report;
  const values = new Map<string, number>();
  for (const [topic, [value]] of pairsOf('--value', options.value)) {
    if (!topics.includes(topic)) throw new InputError(`--value: the model has no topic "${topic}".`);
    if (typeof value !== 'number' || value < 0) throw new InputError(`--value: that of "${topic}" must be 0 or more.`);
    values.set(topic, value);
  }
  const { written } = await readEvents(file);
  let postTopics = saved.postTopics && new Map(saved.postTopics);
  if (postTopics && options.posts) postTopics = joinPosts(postTopics, await readFiles([options.posts]));
  // A viewer whose every post is unknown still gets a slate, so their events stay, on no topic.
  const events = written.map((event) => ({ ...event, topic: topicOfEvent(event, postTopics) ?? '' }));
  const known = new Set(topics);
  const unknown = events.filter(({ topic }) => !known.has(topic)).length;
  if (unknown === events.length) throw new InputError(`${file}: it has none of the model's topics or posts.`);
  warnOfLeftOut(unknown);
  if (options.size > topics.length) tell(`Warning: the model has only ${topics.length} topics.`);
  for (const slate of recommend(saved, events, options.size, values)) {
    await print(slate, options.json, () => `${slate.user}  ${slate.topics.join(', ')}`);
  }
}
