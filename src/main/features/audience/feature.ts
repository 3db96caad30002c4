import type { audienceContract } from '../../../shared/contract/audience.ts';
import type { Call } from '../../../shared/contract/index.ts';
import type { QueueInputs } from '../../live/queues/queues.ts';
import type { Services } from '../../live/services.ts';
import type { Feature } from '../feature.ts';
import { Audiences } from './audiences.ts';
import { CandidatePool } from './feed/candidate-pool.ts';
import { feedRoutes } from './feed/routes.ts';
import { audienceHandlers } from './handlers.ts';

export function createAudience(
  services: Services,
  call: Call,
): Feature<typeof audienceContract> & Pick<QueueInputs, 'topicOf'> {
  const audiences = new Audiences(services);
  const pool = new CandidatePool(services, audiences, call);
  return {
    handlers: audienceHandlers(services, call, audiences, pool),
    feed: feedRoutes(services, audiences, pool),
    topicOf: (matchId) => audiences.matchTopics.topicOf(matchId),
  };
}
