import type { crowdContract } from '../../../shared/contract/crowd.ts';
import { RefusedError } from '../../base/errors.ts';
import type { Services } from '../../live/services.ts';
import type { Desk } from '../desk/desk.ts';
import { cueCrowd } from '../desk/rules/crowd.ts';
import { viewOf } from '../desk/view.ts';
import type { Feature } from '../feature.ts';
import { matchOf, termFault } from './checks.ts';
import { Counts } from './counts.ts';
import { CrowdStore } from './crowd-store.ts';
import { keepTrue } from './keep-true.ts';
import { checkTerms } from './poll.ts';
import { Wording } from './wording.ts';

const MOST_POLLS_A_MATCH = 50;

/** Counts the crowd, and hands its graphics to the desk. */
export function createCrowd(services: Services, desk: Desk): Feature<typeof crowdContract> {
  const { db, matches, events } = services;
  const store = new CrowdStore(services);
  const wording = new Wording(services);
  const counts = new Counts(services, store, wording);
  const review = keepTrue(services, store, wording, counts, desk);
  events.on('match-deleting', (matchId) => store.forgetMatch(matchId));

  return {
    handlers: {
      'crowd/mood': ({ matchId }) => counts.mood(matchId),
      'crowd/players': ({ matchId }) => counts.players(matchId),
      'crowd/polls': ({ matchId }) => ({ polls: store.pollsOf(matches.get(matchId).id) }),
      'crowd/poll': ({ pollId }) => counts.poll(store.poll(pollId)),

      'crowd/strike'({ matchId, name, struck }) {
        store.setStruck(matches.get(matchId).id, name, struck);
        review();
        return {};
      },

      'crowd/open-poll'({ from, ...asked }) {
        const { matchId, question, options } = asked;
        const { kickoff } = matches.get(matchId).match;
        checkTerms(asked);
        const fault = termFault(services, [question, ...options.flatMap(({ label, terms }) => [label, ...terms])]);
        if (fault) throw new RefusedError(fault);
        const polls = store.pollsOf(matchId);
        if (polls.some((poll) => poll.question === question && poll.closedMs === undefined))
          throw new RefusedError('A poll with that question is open already.');
        if (polls.length >= MOST_POLLS_A_MATCH)
          throw new RefusedError(`A match can have ${MOST_POLLS_A_MATCH} polls. Delete one first.`);
        if (from === 'kick-off' && !kickoff) throw new RefusedError('The match has no kick-off time.');
        return store.addPoll({ ...asked, openedMs: from === 'now' ? matches.nowMs(matchId) : Date.parse(kickoff!) });
      },

      async 'crowd/release-poll'({ pollId, held: seen, reason }, { name }) {
        await wording.check(store.poll(pollId));
        const poll = store.poll(pollId);
        const held = wording.holdsOn(poll);
        if (held.length === 0) throw new RefusedError('Nothing holds it.');
        if (held.some((hold) => !seen.includes(hold)))
          throw new RefusedError(`It is now held as ${held.join(', ')}. Read it again.`);
        const answers = poll.options.map(({ label }) => label).join(', ');
        const detail = `The poll “${poll.question}” (${answers}). Held as ${held.join(', ')}. Reason: ${reason}`;
        return db.durably(() => {
          desk.log.append({
            action: 'release',
            mode: desk.state.mode,
            by: name,
            atMs: Date.now(),
            outputs: '',
            detail,
          });
          return store.updatePoll(pollId, { waived: [...(poll.waived ?? []), ...held] });
        });
      },

      'crowd/close-poll'({ pollId, closed }) {
        const { matchId, closedMs = matches.nowMs(matchId) } = store.poll(pollId);
        const poll = store.updatePoll(pollId, { closedMs: closed ? closedMs : undefined });
        review();
        return poll;
      },

      'crowd/delete-poll'({ pollId }) {
        if (store.poll(pollId).closedMs === undefined) throw new RefusedError('Close the poll before you delete it.');
        store.deletePoll(pollId);
        review();
        return {};
      },

      async 'crowd/preview'({ subject }, caller) {
        const { graphic, refusal = '', warnings } = await counts.of(subject);
        if (!graphic) throw new RefusedError(refusal);
        const counted = { matchId: matchOf(store, subject)!, subject, graphic, warnings };
        desk.decide(caller, '', (state, context) => cueCrowd(state, counted, context));
        return viewOf(desk);
      },
    },
  };
}
