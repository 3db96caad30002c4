import type { labContract } from '../../../shared/contract/lab.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import type { PostRow } from '../../../shared/lab.ts';
import { NotFoundError, RefusedError } from '../../base/errors.ts';
import { mapPaced } from '../../base/pacing.ts';
import { splitOf } from '../../learning/training/split.ts';
import type { Services } from '../../live/services.ts';
import { decidedPosts } from '../../storage/decided-posts.ts';
import { LabelStore } from '../../storage/label-store.ts';
import type { Analyst } from './analyst.ts';
import { Explainer } from './explain/explainer.ts';

/** What the Lab does with single posts: reading, exporting, explaining and labelling them. */
export function postHandlers(services: Services, analyst: Analyst) {
  const { db, posts, events, fullLane } = services;
  const labels = new LabelStore(db);
  const explainer = new Explainer(services);

  function stored(postId: string) {
    const found = posts.byId(postId);
    if (!found) throw new NotFoundError(`postId: there is no post "${postId}".`);
    return found;
  }

  async function rowsOf(request: { matchId: number; keys: number[]; listId?: string }): Promise<PostRow[]> {
    const rows = await analyst.ask('postRows', request);
    if (!rows) throw new RefusedError('This list is out of date. Bring in the new posts and scores.');
    return rows;
  }

  return {
    async 'lab/rows'(request) {
      const rows = await rowsOf(request);
      // As on the desk, what is on screen goes to the encoder first.
      fullLane.want(rows.filter(({ scores }) => scores.lane === 'fast').map(({ key }) => key));
      return { rows };
    },
    async 'lab/export'({ format, heading, ...request }) {
      const { exportLines } = await import('../../posts/export-posts.ts');
      const lines = await Array.fromAsync(exportLines(await rowsOf(request), format));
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
      const counts = { worth: none(), moderation: none(), sentiment: none() };
      await mapPaced(decidedPosts(db, posts), ({ post }) => counts.worth[splitOf(post.id)]++);
      await mapPaced(labels.all(), ({ id, fitness, mood }) => {
        if (fitness) counts.moderation[splitOf(id)]++;
        if (mood) counts.sentiment[splitOf(id)]++;
      });
      return counts;
    },
  } satisfies Partial<Handlers<typeof labContract>>;
}
