import type { audienceContract } from '../../../shared/contract/audience.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import type { Services } from '../../live/services.ts';
import { eraseFromBackups } from '../upkeep/backing-up.ts';
import { type Audiences, newFeedToken } from './audiences.ts';
import { Chooser, nextMs } from './chooser.ts';
import { LogStore } from './log/log-store.ts';
import { visitsOf } from './log/log.ts';
import { suggestRundown } from './suggest-rundown.ts';
import { describeTopics } from './topics/describe-topics.ts';

const VIEWERS_LISTED = 20;
const PERIODS_SHOWN = 30;

export function audienceHandlers(services: Services, audiences: Audiences): Handlers<typeof audienceContract> {
  const { events, matches, access } = services;
  const { board, store, settings } = audiences;

  async function addToLog(matchId: number, source: { path: string } | { rows: unknown[] }) {
    const intake = await import('./log/log-intake.ts');
    return intake.addToLog(services, audiences, matchId, source).finally(() => audiences.notifySoon(0));
  }

  return {
    topics: async ({ matchId }) => describeTopics(services, matchId, await board.current(matchId)),
    'rundown/suggest': (request) => suggestRundown(services, audiences, request),

    audience: ({ audience }) => audiences.overview(audience),
    'audience/import': ({ matchId, path }) => addToLog(matchId, { path }),
    'audience/log': ({ matchId, rows }) => addToLog(matchId, { rows }),
    'audience/train': ({ matchId, variant }) => audiences.train(matchId, variant),
    'audience/simulate': () => audiences.simulate(),
    'audience/value'({ matchId, topic, value }) {
      store.setValue(matches.get(matchId).id, topic, value);
      events.notify('audience');
      return {};
    },

    'audience/viewers': ({ audience, prefix }) => ({
      viewers: audiences.stateOf(audience).viewers(prefix, VIEWERS_LISTED),
    }),
    'audience/viewer'({ audience, viewer, size }) {
      const state = audiences.stateOf(audience);
      const [own, labels] = [state.eventsOf(viewer), state.totals.map(({ topic }) => topic)];
      const visits = visitsOf(own, (topic) => labels.indexOf(topic), state.rules).slice(-PERIODS_SHOWN);
      return {
        history: visits.map(({ period, shown, engaged }) => ({
          atMs: period * state.rules.periodMs,
          shown: shown.map((place) => labels[place]!),
          engaged: engaged.map((place) => labels[place]!),
        })),
        slate: new Chooser(state, labels).forViewer(own, size, nextMs(state)),
      };
    },
    async 'audience/erase'({ viewer }) {
      const erased = store.erase(viewer);
      events.notify('audience');
      await eraseFromBackups(services, (backup) => new LogStore(backup).erase(viewer));
      return { erased };
    },

    'audience/settings': () => ({
      ...settings.value,
      feedPages: access
        .origins(services.settings.value.openToNetwork)
        .map((origin) => `${origin}/feed/page?token=${settings.value.feedToken}`),
    }),
    'audience/settings/update'(changes) {
      settings.update(changes);
      events.notify('settings');
      events.notify('audience');
      return {};
    },
    'audience/rotate-token'() {
      const { feedToken } = settings.update({ feedToken: newFeedToken() });
      events.emit('settings');
      events.notify('settings');
      return { feedToken };
    },
  };
}
