import type { Services } from '../../live/services.ts';

/** In any match, since a rundown can outlast the match that a source was following. */
export function approvedIds({ matches, queues }: Services): string[] {
  const decisions = matches
    .list()
    .flatMap(({ id, kind }) => (kind === 'real' ? [...queues.rulingsIn(id).decisions] : []));
  return decisions.flatMap(([postId, decision]) => (decision === 'approved' ? postId : []));
}
