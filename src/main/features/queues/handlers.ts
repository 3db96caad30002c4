import type { Handlers } from '../../../shared/contract/operation.ts';
import type { queuesContract } from '../../../shared/contract/queues.ts';
import { funnelCounter } from '../../live/queues/funnel.ts';
import type { Services } from '../../live/services.ts';

export const queueHandlers = ({ queues, open, engine, events }: Services): Handlers<typeof queuesContract> => ({
  async queue(request) {
    const queue = await queues.read(request);
    events.emit(
      'queue-shown',
      queue.cards.map(({ post }) => post.id),
    );
    return queue;
  },

  funnel: ({ matchId }) => open.count(matchId, funnelCounter(queues.standing(matchId))),

  async inspect({ matchId, postId }) {
    const card = await queues.card(matchId, postId);
    const { models, terms, recordOf } = engine.scorer;
    return {
      ...card,
      features: models.engagement.describe(card.post, recordOf(card.post)),
      terms: terms.check(card.post).terms,
      model: models.id,
    };
  },
});
