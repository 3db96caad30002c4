import type { Post } from '../../../shared/post.ts';
import type { WatchTopic } from '../../../shared/risks.ts';
import type { TermChanges } from '../../../shared/scores.ts';
import { inBatches } from '../../ranking/batches.ts';
import { Scorer } from '../../ranking/scorer.ts';
import { loadModels } from '../../stages/active-models.ts';
import type { TrackRecord } from '../../stages/models.ts';
import { WatchTopics } from '../../stages/risks/watch-topics.ts';
import { TermList } from '../../stages/terms/term-list.ts';
import { type ScoreRow, scoreRow } from '../../storage/score-store.ts';
import { checkedScores } from './checked-scores.ts';

let scorer: Scorer;
let records: Map<Post, TrackRecord | undefined>;

/** What the relief's process does. It never opens the database, where a reader would delay the purge of erased posts. */
export const RELIEF_WORK = {
  /** Gives the id of the models that it found. */
  load({ home, terms, watchTopics }: { home: string; terms: TermChanges; watchTopics: WatchTopic[] }) {
    scorer = new Scorer({
      models: loadModels(home),
      terms: new TermList(terms),
      watchTopics: new WatchTopics(watchTopics),
      recordOf: (post) => records.get(post),
    });
    return scorer.models.id;
  },

  score(waiting: { body: string; record?: TrackRecord }[]): ScoreRow[] {
    records = new Map(waiting.map(({ body, record }) => [JSON.parse(body), record]));
    return [...inBatches(records.keys(), (post) => post)].flatMap((batch) =>
      checkedScores(scorer, batch).map((scores, at) => scoreRow(batch[at]!, scores)),
    );
  },
};
