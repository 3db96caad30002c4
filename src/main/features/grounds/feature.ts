import type { groundsContract } from '../../../shared/contract/grounds.ts';
import type { Call } from '../../../shared/contract/index.ts';
import type { Replay } from '../../../shared/contract/sources.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { standingGoals } from '../../../shared/match.ts';
import type { Services } from '../../live/services.ts';
import type { Feature } from '../feature.ts';
import { createDay } from './create-day.ts';
import { Heads, type Subject } from './heads.ts';
import { type Programme, latestGoalIn, liveProgramme, replayProgramme } from './programme.ts';
import { groundsView } from './view.ts';

const TICK_MS = 1000;
/** An editor may still turn to a goal this long after it, though others have been scored since. */
const FRESH_GOAL_MS = 5 * MINUTE_MS;

/** The queues to keep ready. A lone match needs none, since the desk already has it open. */
function subjectsOf(programme: Programme): Subject[] {
  const { matches, nowMs } = programme;
  if (matches.length < 2) return [];
  const latest = latestGoalIn(programme)?.moment;
  return matches.flatMap(({ id: matchId, moments }) => {
    const goal = standingGoals(moments).at(-1);
    const isWanted = goal && (goal === latest || nowMs - Date.parse(goal.at) < FRESH_GOAL_MS);
    return [{ matchId }, ...(isWanted ? [{ matchId, momentId: goal.id }] : [])];
  });
}

export function createGrounds(
  services: Services,
  call: Call,
  currentReplay: () => Replay | undefined,
): Feature<typeof groundsContract> {
  const heads = new Heads(services);
  let ticker: NodeJS.Timeout | undefined;
  let lastIds = '';

  function programmeFor(deskMatchId: number | undefined): Programme {
    const replay = currentReplay();
    if (replay?.matches.some(({ matchId }) => matchId === deskMatchId)) return replayProgramme(services, replay);
    const live = liveProgramme(services);
    return replay && live.matches.length === 0 ? replayProgramme(services, replay) : live;
  }

  const tick = services.background.job('Going round the grounds', () => {
    const replay = currentReplay();
    const programmes = [liveProgramme(services), ...(replay ? [replayProgramme(services, replay)] : [])];
    const subjects = programmes.flatMap(subjectsOf);
    heads.keep(subjects);
    const ids = programmes.flatMap(({ matches }) => matches.map(({ id }) => id)).join();
    if (subjects.length > 0 || ids !== lastIds) services.events.notify('grounds');
    lastIds = ids;
    return false;
  });

  return {
    handlers: {
      grounds: ({ matchId }) => groundsView(programmeFor(matchId), heads),

      'grounds/goal'({ matchId }) {
        const programme = programmeFor(matchId);
        return { matchIds: programme.matches.map(({ id }) => id), goal: latestGoalIn(programme) };
      },

      'grounds/create': async (day) => ({ matches: await createDay(call, day) }),

      async 'grounds/demo'() {
        const { storeSaturday } = await import('../demo/store-saturday.ts');
        const [matchId, ...alongside] = await storeSaturday(services);
        return call('replay/start', { matchId: matchId!, alongside });
      },
    },

    start() {
      ticker = setInterval(() => void tick(), TICK_MS).unref();
    },

    close: () => clearInterval(ticker),
  };
}
