import type { deskContract } from '../../../shared/contract/desk.ts';
import type { Decision } from '../../../shared/contract/queues.ts';
import type { QueueInputs } from '../../live/queues/queues.ts';
import type { Services } from '../../live/services.ts';
import type { Feature } from '../feature.ts';
import { Outputs } from '../outputs/outputs.ts';
import { outputRoutes } from '../outputs/routes.ts';
import { CORE, Desk } from './desk.ts';
import { followFacts } from './follow-facts.ts';
import { deskHandlers } from './handlers.ts';
import { cut } from './rules/air.ts';
import { blockedIn } from './rules/blocks.ts';
import { decisionsIn } from './rules/decisions.ts';
import { previewed } from './rules/state.ts';

export function createDesk(
  services: Services,
): Feature<typeof deskContract> & Pick<QueueInputs, 'rulingsIn'> & { decisionsOn: (matchId: number) => Decision[] } {
  const desk = new Desk(services);
  const outputs = new Outputs(services, desk);
  followFacts(services, desk);
  const announceCued = () => {
    const cued = [desk.state.onAir?.item, previewed(desk.state)];
    services.events.emit(
      'cued',
      cued.flatMap((item) => item?.postId ?? []),
    );
  };
  desk.on('change', announceCued);
  return {
    rulingsIn: (matchId) => ({
      blockedAuthors: blockedIn(desk.state, matchId),
      decisions: new Map(Array.from(decisionsIn(desk.state, matchId), ([postId, { decision }]) => [postId, decision])),
    }),
    decisionsOn: (matchId) => [
      ...desk.state.rundown.filter((item) => item.matchId === matchId).map(() => 'approved' as const),
      ...desk.state.marks.values().flatMap((mark) => (mark.matchId === matchId ? [mark.decision] : [])),
    ],
    handlers: deskHandlers(services, desk, outputs),
    outputs: outputRoutes(desk, outputs, services),
    start() {
      announceCued();
      outputs.start();
    },
    close() {
      desk.pull(CORE, 'Touchline closed.', cut);
      desk.record();
      return outputs.close();
    },
  };
}
