import type { matchesContract } from '../../../shared/contract/matches.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import { HOUR_MS } from '../../../shared/durations.ts';
import { type Match, scoreFrom } from '../../../shared/match.ts';
import { InputError } from '../../base/errors.ts';
import { knownTeamNames } from '../../football/matches/known-teams.ts';
import { applyEdit } from '../../football/matches/edit-match.ts';
import { parseMatch, readFixtures } from '../../football/matches/resolve-match.ts';
import { placeByHours } from '../../live/placement.ts';
import { minuteCounter } from '../../live/queues/funnel.ts';
import type { Services } from '../../live/services.ts';
import { ensureMatch } from '../../storage/ensure-match.ts';

/** Room for the team news, and for a late start, extra time and the trophy. */
const MOMENT_HOURS = { before: 2, after: 5 };

export function matchHandlers(services: Services): Handlers<typeof matchesContract> {
  const { db, matches, moments, settings, events, intake, open } = services;
  return {
    matches: () => ({ matches: matches.list() }),
    clubs: () => ({ names: knownTeamNames() }),
    fixtures: ({ path }) => ({ matches: readFixtures(path) }),

    async match({ matchId }) {
      const index = await open.get(matchId);
      const stored = matches.get(matchId);
      return {
        ...stored,
        nowMs: matches.nowMs(matchId),
        score: scoreFrom(moments.list(matchId)),
        learntTerms: moments.learntTerms(matchId),
        pending: Math.max(0, stored.posts - index.size),
      };
    },

    async 'matches/create'({ match }) {
      const { id, isNew } = ensureMatch(services, parseMatch(match));
      await placeByHours(services, id);
      await intake.judgeOf(id).restart();
      return { ...matches.get(id), isNew };
    },

    async 'matches/update'({ matchId, match: edited, base }) {
      const { match: stored, isKickoffGuessed } = matches.get(matchId);
      // A guessed kick-off was not set by an editor, so overwriting it is no conflict.
      const current = base && isKickoffGuessed ? { ...stored, kickoff: base.kickoff } : stored;
      const { match, isSwapped } = applyEdit(current, base ?? stored, edited);
      const isKickoffEdited = match.kickoff !== current.kickoff;
      db.durably(() => {
        if (isKickoffEdited) matches.confirmKickoff(matchId);
        if (isSwapped) moments.swapSides(matchId);
        matches.update(matchId, isKickoffEdited ? match : { ...match, kickoff: stored.kickoff });
      });
      if (isKickoffEdited) await placeByHours(services, matchId);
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

    'moments/mark'({ matchId, at, ...mark }) {
      const timeMs = at === undefined ? matches.nowMs(matchId) : Date.parse(at);
      return moments.mark(matchId, { ...mark, at: timeInMatch(matches.get(matchId).match, timeMs) });
    },

    'moments/correct': ({ matchId, momentId, at, ...correction }) =>
      moments.correct(matchId, momentId, {
        ...correction,
        at: at && timeInMatch(matches.get(matchId).match, Date.parse(at)),
      }),
  };
}

function timeInMatch({ kickoff }: Match, timeMs: number): string {
  const hours = (timeMs - Date.parse(kickoff ?? '')) / HOUR_MS;
  const { before, after } = MOMENT_HOURS;
  if (hours < -before || hours > after) {
    throw new InputError(
      `That time is outside the match. A moment can be from ${before} hours before kick-off to ${after} hours after it.`,
    );
  }
  return new Date(timeMs).toISOString();
}
