import { type Post, timeOf } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import type { Publication } from './choice/examples.ts';
import type { WrittenEvent } from './log/log-row.ts';
import type { LogEvent } from './log/log.ts';
import { findTopics, modelOf } from './topics/topic-model.ts';
import { Vocabulary } from './topics/vocabulary.ts';

export type PostTopics = Map<string, number>;

const distinct = (posts: readonly Post[]) => [...new Map(posts.map((post) => [post.id, post])).values()];

export function clusterPosts(all: readonly Post[], mostTopics: number, seed: number): PostTopics {
  const posts = distinct(all);
  const { labels } = findTopics(
    posts.map(({ text }) => text),
    mostTopics,
    seed,
  );
  return new Map(posts.map(({ id }, d) => [id, labels[d]!]));
}

/** Assigns each new post to its likeliest topic. The topics are rebuilt from the known posts in `all`. */
export function joinPosts(known: PostTopics, all: readonly Post[]): PostTopics {
  const { old = [], fresh = [] } = Object.groupBy(distinct(all), ({ id }) => (known.has(id) ? 'old' : 'fresh'));
  if (old.length === 0)
    throw new InputError('--posts: include the posts that the model was trained on, which define its topics');
  const vocabulary = new Vocabulary();
  const model = modelOf(
    vocabulary,
    old.map(({ text }) => vocabulary.learn(text)),
    old.map(({ id }) => known.get(id)!),
  );
  return new Map([...known, ...fresh.map(({ id, text }) => [id, model.topicOf(text)] as const)]);
}

/** The topic of the event's post if posts were clustered, and otherwise the event's own topic. */
export const topicOfEvent = ({ topic, post }: WrittenEvent, postTopics?: PostTopics) =>
  postTopics ? postTopics.get(post!)?.toString() : topic;

/** Leaves out the events that have no topic. */
export function withTopics(written: readonly WrittenEvent[], postTopics?: PostTopics): LogEvent[] {
  const events = written.flatMap((event) => {
    const topic = topicOfEvent(event, postTopics);
    return topic === undefined ? [] : { ...event, topic };
  });
  if (events.length > 0) return events;
  throw new InputError(
    postTopics
      ? 'none of the posts that it names is among the posts given'
      : 'it names posts but no topics: give the posts with --posts',
  );
}

export function publicationsOf(posts: readonly Post[], postTopics: PostTopics): Publication[] | undefined {
  const dated = distinct(posts).filter(({ createdAt }) => createdAt);
  return dated.length > 0
    ? dated.map((post) => ({ topic: String(postTopics.get(post.id)), atMs: timeOf(post)! }))
    : undefined;
}
