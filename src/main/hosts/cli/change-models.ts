import { warningOf } from '../../../shared/lab-training.ts';
import { DEFAULT_THRESHOLDS } from '../../../shared/scores.ts';
import { RefusedError } from '../../base/errors.ts';
import { builtInExamples, stopsOn } from '../../learning/evaluation/stops.ts';
import { Scorer } from '../../ranking/scorer.ts';
import { activateModels, rollBackModels } from '../../stages/activation.ts';
import { loadModels } from '../../stages/active-models.ts';
import { tell } from './output.ts';

/** A running desk would follow a change of models at once, so none is made while it is live. */
async function refuseWhileLive(home: string, retry: string) {
  const { runningCore } = await import('../connect.ts');
  const core = await runningCore(home);
  if (!core || (await core.call('desk/tally', {})).mode !== 'live') return;
  throw new RefusedError(`The desk is live, so the models cannot change. Go back to rehearsal, and ${retry}.`);
}

/** As the Lab does, it warns of a moderator that stops fewer unairable posts. */
export async function switchModels(home: string, names: string[], retry = 'try again') {
  await refuseWhileLive(home, retry);
  const before = moderationIn(home);
  activateModels(home, names);
  const after = moderationIn(home);
  const warning = before && after && warningOf([await stopsOn(builtInExamples(), before, after, DEFAULT_THRESHOLDS)]);
  if (warning) tell(`Warning: ${warning} To undo: touchline models rollback`);
}

export async function undoSwitch(home: string) {
  await refuseWhileLive(home, 'try again');
  rollBackModels(home);
}

/** Nothing where the active models are damaged, since activating others is the way out of that. */
function moderationIn(home: string) {
  try {
    return { scorer: new Scorer({ models: loadModels(home) }) };
  } catch {
    return undefined;
  }
}
