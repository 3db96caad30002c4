import type { matchesContract } from '../../../shared/contract/matches.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import type { Side } from '../../../shared/match.ts';
import { clubNames } from '../../football/matches/clubs.ts';
import { parseMatch, readFixtures } from '../../football/matches/resolve-match.ts';
import { minuteCounter } from '../../live/queues/funnel.ts';
import type { Services } from '../../live/services.ts';
import { ensureMatch } from '../../storage/ensure-match.ts';

export function matchHandlers(services: Services): Handlers<typeof matchesContract> {
  const { matches, moments, settings, events, intake, open } = services;
  return {
    matches: () => ({ matches: matches.list() }),
    clubs: () => ({ names: clubNames() }),
    fixtures: ({ path }) => ({ matches: readFixtures(path) }),

    async match({ matchId }) {
      const index = await open.get(matchId);
      const stored = matches.get(matchId);
      const goals = moments.list(matchId).filter(({ kind, status }) => kind === 'goal' && !status);
      const goalsOf = (side: Side) => goals.filter((goal) => goal.side === side).length;
      return {
        ...stored,
        nowMs: matches.nowMs(matchId),
        score: [goalsOf('home'), goalsOf('away')],
        learntTerms: moments.learntTerms(matchId),
        pending: Math.max(0, stored.posts - index.size),
      };
    },

    async 'matches/create'({ match }) {
      const { id } = ensureMatch(services, parseMatch(match));
      await intake.adoptAndJudge(id);
      return matches.get(id);
    },

    'matches/update'({ matchId, match }) {
      matches.get(matchId);
      matches.update(matchId, match);
      void intake.judgeOf(matchId).restart();
      return matches.get(matchId);
    },

    async 'matches/delete'({ matchId }) {
      await intake.deleteMatch(matchId);
      if (settings.value.openMatchId === matchId) settings.update({ openMatchId: null });
      events.notify('settings');
      return {};
    },

    async timeline({ matchId }) {
      return { minutes: await open.count(matchId, minuteCounter(matches.get(matchId).match.kickoff)) };
    },

    moments: ({ matchId }) => ({ moments: moments.list(matchId) }),

    'moments/mark': ({ matchId, at, ...mark }) =>
      moments.mark(matchId, { ...mark, at: new Date(at ?? matches.nowMs(matchId)).toISOString() }),

    'moments/correct': ({ matchId, momentId, ...correction }) => moments.correct(matchId, momentId, correction),
  };
}
