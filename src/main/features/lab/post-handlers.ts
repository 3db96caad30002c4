import type { labContract } from '../../../shared/contract/lab.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import type { PostRow } from '../../../shared/lab.ts';
import { NotFoundError } from '../../base/errors.ts';
import { mapPaced } from '../../base/pacing.ts';
import { splitOf } from '../../learning/training/split.ts';
import type { Services } from '../../live/services.ts';
import { reasonsOf, relevanceHolds, thresholdHolds } from '../../ranking/holds.ts';
import { readStanding } from '../../storage/judgements.ts';
import { LabelStore } from '../../storage/label-store.ts';
import { readScores } from '../../storage/score-store.ts';
import { Explainer } from './explain/explainer.ts';

/** What the Lab does with single posts: reading, exporting, explaining and labelling them. */
export function postHandlers(services: Services) {
  const { db, posts, matches, settings, events, fullLane } = services;
  const labels = new LabelStore(db);
  const explainer = new Explainer(services);

  function stored(postId: string) {
    const found = posts.byId(postId);
    if (!found) throw new NotFoundError(`postId: there is no post "${postId}".`);
    return found;
  }

  async function rowsOf(matchId: number, keys: number[]): Promise<PostRow[]> {
    matches.get(matchId);
    const labelOf = labels.reader();
    const rows = await mapPaced(keys, (key): PostRow | [] => {
      const [found, scores] = [posts.byKey(key), readScores(db, key)];
      const judged = found && readStanding(db, matchId, found);
      if (!found || !scores || !judged) return [];
      const { model: _, ...shown } = scores;
      const relevance = judged.relevance ?? undefined;
      const holds = judged.holds | relevanceHolds(relevance ?? 1) | thresholdHolds(scores, settings.value.thresholds);
      return { key, post: found.post, scores: shown, relevance, held: reasonsOf(holds), label: labelOf(key) };
    });
    return rows.flat();
  }

  return {
    async 'lab/rows'({ matchId, keys }) {
      const rows = await rowsOf(matchId, keys);
      // As on the desk, what is on screen goes to the encoder first.
      fullLane.want(rows.filter(({ scores }) => scores.lane === 'fast').map(({ key }) => key));
      return { rows };
    },
    async 'lab/export'({ matchId, keys, format, heading }) {
      const { exportLines } = await import('../../posts/export-posts.ts');
      const lines = await Array.fromAsync(exportLines(await rowsOf(matchId, keys), format));
      return { text: lines.slice(format === 'csv' && !heading ? 1 : 0).join('') };
    },
    'lab/explain': ({ matchId, postId, edits }) =>
      explainer.explain(matchId, postId === undefined ? { id: 'draft', text: '' } : stored(postId).post, edits),
    'lab/label': ({ postId }) => labels.reader()(stored(postId).key),
    'lab/label/set'({ postId, ...change }) {
      const post = stored(postId);
      labels.set(post, change);
      events.notify('lab');
      return labels.reader()(post.key);
    },
    async 'lab/labels'() {
      const none = () => ({ train: 0, validation: 0, test: 0 });
      const counts = { moderation: none(), sentiment: none() };
      await mapPaced(labels.all(), ({ id, fitness, mood }) => {
        if (fitness) counts.moderation[splitOf(id)]++;
        if (mood) counts.sentiment[splitOf(id)]++;
      });
      return counts;
    },
  } satisfies Partial<Handlers<typeof labContract>>;
}
