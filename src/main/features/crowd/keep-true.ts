import { isDeepStrictEqual } from 'node:util';
import type { Services } from '../../live/services.ts';
import { CORE, type Desk } from '../desk/desk.ts';
import { NEVER_LIVE } from '../desk/rules/checks.ts';
import { dropCrowd, isMoving, recount } from '../desk/rules/crowd.ts';
import { type CrowdItem, isCrowd } from '../desk/rules/state.ts';
import { whyWrong } from './checks.ts';
import type { Counts } from './counts.ts';
import type { CrowdStore } from './crowd-store.ts';
import type { Wording } from './wording.ts';

const RECOUNT_MS = 1000;

/**
 * Keeps what is in preview or on air true: it recounts an open poll, and drops a graphic whose facts have changed.
 * Returns the check, which acts before it returns.
 */
export function keepTrue(
  services: Services,
  store: CrowdStore,
  wording: Wording,
  counts: Counts,
  desk: Desk,
): () => void {
  const { background, events, matches } = services;
  const faultOf = ({ subject, graphic }: CrowdItem) => whyWrong(services, store, wording, subject, graphic.crowd!);
  desk.crowdFault = (item) =>
    faultOf(item) ?? (item.mode === 'live' && matches.kindOf(item.matchId) !== 'real' ? NEVER_LIVE : undefined);

  const cued = () => [desk.state.onAir?.item, desk.state.preview?.crowd].filter(isCrowd);

  function drop({ id }: CrowdItem, reason: string) {
    desk.notify(`${desk.state.onAir?.item.id === id ? 'Pulled from air' : 'The preview was emptied'}. ${reason}`);
    desk.pull(CORE, reason, (state) => dropCrowd(state, id));
    desk.record();
  }

  const recountPolls = background.job('Counting a poll', async () => {
    // After a change of models or watch topics, a closed poll's words need the best lane again too.
    for (const { subject } of cued()) {
      const poll = subject.kind === 'poll' && store.findPoll(subject.pollId);
      if (poll) await wording.check(poll);
    }
    for (const { id, subject } of cued().filter(isMoving)) {
      const { graphic, refusal = '', warnings } = await counts.of(subject);
      const item = cued().find((each) => each.id === id);
      if (item && !graphic) drop(item, refusal);
      else if (item && graphic && !isDeepStrictEqual(graphic, item.graphic))
        desk.pull(CORE, '', (state) => recount(state, id, graphic, warnings));
    }
    return false;
  });

  function review() {
    for (const item of cued()) {
      const fault = faultOf(item);
      if (fault) drop(item, fault);
    }
  }

  events.on('change', (topic) => (topic === 'moments' || topic === 'matches') && review());
  events.on('settings', review);
  const timer = setInterval(() => {
    review();
    if (cued().some(({ subject }) => subject.kind === 'poll')) void recountPolls();
  }, RECOUNT_MS).unref();
  background.signal.addEventListener('abort', () => clearInterval(timer));
  return review;
}
