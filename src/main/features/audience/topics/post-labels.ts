import { isTopicLabel, topicLabel } from '../../../../shared/contract/audience.ts';
import { mapPaced } from '../../../base/pacing.ts';
import type { Services } from '../../../live/services.ts';
import type { WrittenEvent } from '../log/log-row.ts';
import type { LiveTopics } from './live-topics.ts';
import { Vocabulary } from './vocabulary.ts';

const MOST_VOTERS = 5000;

/** The topic under which a match's log and model know a post. */
export type Labeller = (post: { key: number; id: string }) => string;

/** Ties posts to the topics of a log that has its own, such as "Referee", so that its model can choose among them. */
export class PostLabels {
  readonly #services: Services;
  readonly #votes = new Map<number, { settled: number; winners: Promise<Map<number, string>> }>();

  constructor(services: Services) {
    this.#services = services;
    services.events.on('match-deleting', (matchId) => this.#votes.delete(matchId));
  }

  add(matchId: number, events: readonly WrittenEvent[], source: number) {
    const { db } = this.#services;
    const labelled = events.filter(({ post, topic }) => post && topic && !isTopicLabel(topic));
    if (labelled.length === 0) return;
    const sql = 'INSERT OR REPLACE INTO audience_post_labels (match, post, source, topic) VALUES (?, ?, ?, ?)';
    db.transaction(() => labelled.forEach(({ post, topic }) => db.run(sql, matchId, post, source, topic)));
    this.#votes.delete(matchId);
  }

  remove(matchId: number, source: number) {
    this.#services.db.run('DELETE FROM audience_post_labels WHERE match = ? AND source = ?', matchId, source);
    this.#votes.delete(matchId);
  }

  /**
   * In order: the label that the log gives the post; the commonest among the labelled posts of its topic; a label whose
   * words are in the post, or in its topic's top words. Failing those, it is the match's own topic.
   */
  async labeller(matchId: number, live: LiveTopics, logTopics: readonly string[]): Promise<Labeller> {
    const { db, posts } = this.#services;
    const custom = logTopics.filter((label) => !isTopicLabel(label));
    if (custom.length === 0) return ({ key }) => topicLabel(live.assign(key) ?? 0);
    const winners = await this.#winners(matchId, live);
    const labelIn = labelFinder(custom);
    const byTopWords = new Map<number, string | undefined>();
    const sql = 'SELECT topic FROM audience_post_labels WHERE match = ? AND post = ? ORDER BY source DESC';
    return ({ key, id }) => {
      const topic = live.assign(key) ?? 0;
      if (!byTopWords.has(topic)) byTopWords.set(topic, labelIn(live.model?.topWords(topic).join(' ') ?? ''));
      return (
        db.column<string>(sql, matchId, id)[0] ??
        winners.get(topic) ??
        labelIn(posts.byKey(key)?.post.text ?? '') ??
        byTopWords.get(topic) ??
        topicLabel(topic)
      );
    };
  }

  #winners(matchId: number, live: LiveTopics) {
    const settled = live.settled.size;
    if (this.#votes.get(matchId)?.settled !== settled)
      this.#votes.set(matchId, { settled, winners: this.#countVotes(matchId, live) });
    return this.#votes.get(matchId)!.winners;
  }

  /** The commonest label in each of the match's own topics. */
  async #countVotes(matchId: number, live: LiveTopics): Promise<Map<number, string>> {
    const { db, posts } = this.#services;
    const sql = `SELECT post, topic AS label FROM audience_post_labels WHERE match = ? LIMIT ${MOST_VOTERS}`;
    const votes = await mapPaced(db.all<{ post: string; label: string }>(sql, matchId), ({ post, label }) => {
      const key = posts.byId(post)?.key;
      const topic = key === undefined ? undefined : live.assign(key);
      return topic === undefined ? [] : [{ topic, label }];
    });
    const winners = Array.from(
      Map.groupBy(votes.flat(), ({ topic }) => topic),
      ([topic, own]) => {
        const [most] = [...Map.groupBy(own, ({ label }) => label)].toSorted(([, a], [, b]) => b.length - a.length);
        return [topic, most![0]] as const;
      },
    );
    return new Map(winners);
  }
}

/** Finds the label that has the largest share of its stemmed words in a text, if that is half or more. */
function labelFinder(labels: readonly string[]) {
  const vocabulary = new Vocabulary();
  const stems = labels.map((label) => vocabulary.learn(label));
  return (text: string) => {
    const words = vocabulary.read(text);
    const shares = stems.map((own) => own.filter((word) => words.includes(word)).length / (own.length || 1));
    const best = Math.max(...shares);
    return best >= 0.5 ? labels[shares.indexOf(best)] : undefined;
  };
}
