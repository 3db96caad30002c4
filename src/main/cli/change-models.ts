import { RefusedError } from '../errors.ts';

/** A running desk would follow a change of models at once, so none is made while it is live. */
export async function changeModels(home: string, change: () => void, retry = 'try again') {
  const { runningCore } = await import('../core/host.ts');
  const core = await runningCore(home);
  if (core && (await core.call('desk/tally', {})).mode === 'live') {
    throw new RefusedError(`The desk is live, so the models cannot change. Go back to rehearsal, and ${retry}.`);
  }
  change();
}
