import type { Call } from '../../../shared/contract/index.ts';
import type { labContract } from '../../../shared/contract/lab.ts';
import type { Handlers } from '../../../shared/contract/operation.ts';
import { warningOf } from '../../../shared/lab-training.ts';
import { RefusedError } from '../../base/errors.ts';
import type { Services } from '../../live/services.ts';
import { activateModels, rollBackModels } from '../../stages/activation.ts';
import type { Jobs } from './jobs/jobs.ts';

export function modelHandlers({ home, engine, fastLane, events }: Services, call: Call, jobs: Jobs) {
  // The command line can change the models too. The views follow at once, and again once every post is rescored.
  let modelsId = engine.id;
  events.on('settings', () => {
    if (engine.id === modelsId) return;
    modelsId = engine.id;
    // It measured a moderator that may no longer be the active one.
    jobs.moderated = undefined;
    events.notify('lab');
    fastLane.wake().then(
      () => events.notify('lab'),
      () => {},
    );
  });

  async function changeModels(change: () => void) {
    if ((await call('desk/tally', {})).mode === 'live') {
      throw new RefusedError('The desk is live, so the models cannot change. Go back to rehearsal first.');
    }
    change();
    engine.reloadModels();
    events.notify('lab');
    return {};
  }

  return {
    'lab/models': async () => (await import('./model-list.ts')).modelList(home, (name) => jobs.stopsOf(name)),
    'lab/models/activate': ({ names, despiteWarning }) =>
      changeModels(() => {
        const warning = names.map((name) => warningOf(jobs.stopsOf(name))).find(Boolean);
        if (warning && !despiteWarning) throw new RefusedError(`${warning} To activate it anyway, set despiteWarning.`);
        activateModels(home, names);
      }),
    'lab/models/roll-back': () => changeModels(() => rollBackModels(home)),
    'lab/engagement-models': () => ({ comparison: jobs.findings.engagement ?? undefined }),
    async 'lab/moderators'({ threshold }) {
      const { compareModerators } = await import('./moderator-figures.ts');
      return { comparison: jobs.moderated && compareModerators(jobs.moderated, threshold) };
    },
  } satisfies Partial<Handlers<typeof labContract>>;
}
