import type { crowdContract } from '../../shared/contract/crowd.ts';
import type { deskContract } from '../../shared/contract/desk.ts';
import type { Decision } from '../../shared/contract/queues.ts';
import type { referralsContract } from '../../shared/contract/referrals.ts';
import type { segmentsContract } from '../../shared/contract/segments.ts';
import { createCrowd } from '../features/crowd/feature.ts';
import { CORE, Desk } from '../features/desk/desk.ts';
import { followFacts } from '../features/desk/follow-facts.ts';
import { deskHandlers } from '../features/desk/handlers.ts';
import { playCarousels } from '../features/desk/play-carousels.ts';
import { referralHandlers } from '../features/desk/referrals/handlers.ts';
import { cut } from '../features/desk/rules/air.ts';
import { blockedIn } from '../features/desk/rules/blocks.ts';
import { decisionsIn } from '../features/desk/rules/decisions.ts';
import { postOnAir, previewed } from '../features/desk/rules/state.ts';
import type { Feature } from '../features/feature.ts';
import { Outputs } from '../features/outputs/outputs.ts';
import { outputRoutes } from '../features/outputs/routes.ts';
import type { QueueInputs } from '../live/queues/queues.ts';
import type { Services } from '../live/services.ts';

/** Joins the desk to the crowd's graphics, and to the outputs, which follow its state. */
export function createDesk(
  services: Services,
): Feature<typeof deskContract & typeof segmentsContract & typeof referralsContract & typeof crowdContract> &
  Pick<QueueInputs, 'rulingsIn'> & { decisionsOn: (matchId: number) => Decision[] } {
  const desk = new Desk(services);
  const outputs = new Outputs(services, desk);
  followFacts(services, desk);
  playCarousels(desk, () => outputs.cutIfBlanked(), services.background.signal);
  const announceCued = () => {
    const cued = [postOnAir(desk.state), previewed(desk.state)];
    services.events.emit(
      'cued',
      cued.flatMap((item) => item?.postId ?? []),
    );
  };
  desk.on('change', announceCued);
  const handlers = deskHandlers(services, desk, outputs);
  return {
    rulingsIn: (matchId) => ({
      blockedAuthors: blockedIn(desk.state, matchId),
      isReferred: (postId) => desk.referrals.isBarred(postId),
      decisions: new Map(Array.from(decisionsIn(desk.state, matchId), ([postId, { decision }]) => [postId, decision])),
    }),
    decisionsOn: (matchId) => [
      ...desk.state.rundown.filter((item) => item.matchId === matchId).map(() => 'approved' as const),
      ...desk.state.marks.values().flatMap((mark) => (mark.matchId === matchId ? [mark.decision] : [])),
    ],
    handlers: { ...handlers, ...referralHandlers(services, desk, handlers), ...createCrowd(services, desk).handlers },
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
