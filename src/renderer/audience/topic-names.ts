import { type MatchTopic, topicLabel } from '../../shared/contract/audience.ts';

type Named = Pick<MatchTopic, 'id' | 'words'>;

/** The id keeps two topics with the same words apart. */
export const topicName = ({ id, words }: Named) => `${words.slice(0, 3).join(', ')} ${topicLabel(id)}`.trim();

export type Namer = (label: string) => string;

/** A match's own topics go by their words, and a file's by their labels. */
export function namer(topics: readonly Named[] = []): Namer {
  const names = new Map(topics.map((topic) => [topicLabel(topic.id), topicName(topic)]));
  return (label) => names.get(label) ?? label;
}
