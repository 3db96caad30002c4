import type { audienceContract } from '../../../shared/contract/audience.ts';
import type { Call } from '../../../shared/contract/index.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import type { Services } from '../../live/services.ts';
import { removeUploads } from '../files/uploaded-files.ts';
import { eraseFromBackups } from '../upkeep/backing-up.ts';
import { type Audiences, newFeedToken } from './audiences.ts';
import type { CandidatePool } from './feed/candidate-pool.ts';
import type { LogIntake } from './log-intake.ts';
import { LogStore } from './log/log-store.ts';
import { visitsOf } from './log/log.ts';
import { Recommender } from './recommender.ts';
import { suggestRundown } from './suggest-rundown.ts';
import { describeTopics } from './topics/describe-topics.ts';

const VIEWERS_LISTED = 20;
const PERIODS_SHOWN = 30;

export function audienceHandlers(
  services: Services,
  call: Call,
  audiences: Audiences,
  pool: CandidatePool,
): Handlers<typeof audienceContract> {
  const { events, matches, access } = services;
  const { matchTopics, store, settings } = audiences;

  async function changeLog<Result>(matchId: number, change: (intake: LogIntake) => Promise<Result>) {
    const intake = new (await import('./log-intake.ts')).LogIntake(services, audiences, matchId);
    return change(intake).finally(() => events.notify('audience'));
  }

  return {
    topics: async ({ matchId }) => describeTopics(services, matchId, await matchTopics.current(matchId)),
    'rundown/suggest': (request) => suggestRundown(services, call, audiences, request),

    audience: ({ audience }) => audiences.overview(audience),
    'audience/import': ({ matchId, path }) =>
      changeLog(matchId, (intake) => intake.importFile(path)).finally(() => removeUploads(services.home, [path])),
    async 'audience/import/check'({ matchId, path }) {
      const { doubtsAboutLog } = await import('./log/log-doubts.ts');
      return { doubts: await doubtsAboutLog(services, matchId, path) };
    },
    'audience/log': ({ matchId, rows }) => changeLog(matchId, (intake) => intake.addRows(rows)),
    'audience/imports': ({ matchId }) => ({ imports: audiences.imports.list(matches.get(matchId).id) }),
    async 'audience/imports/remove'({ matchId, importId }) {
      await audiences.removeImport(matchId, importId);
      events.notify('audience');
      return {};
    },
    async 'audience/feed'({ matchId }) {
      const logged = audiences.loggedTopics(matches.get(matchId).id);
      const { posts } = await pool.candidates();
      const own = posts.filter((post) => post.matchId === matchId);
      const onLoggedTopics = own.filter(({ topic }) => logged.includes(topic)).length;
      return { posts: posts.length, inMatch: own.length, onLoggedTopics };
    },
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
        slate: new Recommender(state, labels).forViewer(own, size, Date.now()),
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
        .origins(services.settings.value)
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
