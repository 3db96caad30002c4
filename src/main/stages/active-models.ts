import { z } from 'zod';
import { InputError, messageOf } from '../base/errors.ts';
import { activeFolders, type ModelFolders, shippedFolder } from '../ml/model-files/catalogue.ts';
import { isOutdated, type Manifest, type ModelKind, TaskName } from '../ml/model-files/manifest.ts';
import { readManifest } from '../ml/model-files/model-folder.ts';
import { loadEngagement } from './engagement/engagement-model.ts';
import type { EngagementModel, Models } from './models.ts';
import { loadModerator } from './moderator.ts';
import { loadRiskModel } from './risks/risk-model.ts';
import { loadSentiment } from './sentiment-model.ts';

export { activeModelsFile } from '../ml/model-files/catalogue.ts';

/** The shipped models, except where the user has activated others. */
export const loadModels = (home: string): Models => loadModelsFrom(activeFolders(home));

export function loadModelsFrom(folders: ModelFolders): Models {
  const manifestOf = (task: ModelKind) => {
    const manifest = fromFolder(folders[task], readManifest);
    if (manifest.task !== task) throw new InputError(`${folders[task]} holds a ${manifest.task} model, not ${task}`);
    return manifest;
  };
  const manifests = TaskName.options.map(manifestOf);
  const ofRisks = manifestOf('risks');
  const outdated = manifests.find(isOutdated);
  const serving = manifests.filter((manifest) => manifest !== outdated);
  const encoders = serving.map(({ encoder }) => `${encoder.source} (${encoder.size} values)`);
  if (new Set(encoders).size > 1) {
    const list = serving.map(({ task }, index) => `${task} on ${encoders[index]}`).join(', ');
    throw new InputError(`The models must share one encoder, but were trained thus: ${list}`);
  }
  const { encoder } = serving[0]!;
  const standIn = outdated && standInOn(encoder);
  // Beside models of another encoder it reads no embeddings, as on the fast lane.
  const risks = fromFolder(folders.risks, loadRiskModel);
  return {
    id: [...manifests, ofRisks].map((manifest) => (manifest === outdated ? standIn!.id : manifest.id)).join('-'),
    encoder: encoder.source,
    outdated: outdated && `engagement-${outdated.id}`,
    engagement: standIn?.model ?? fromFolder(folders.engagement, loadEngagement),
    moderator: fromFolder(folders.moderation, loadModerator),
    sentiment: fromFolder(folders.sentiment, loadSentiment),
    risks:
      ofRisks.encoder.source === encoder.source
        ? risks
        : { ...risks, projections: [], risksIn: (text) => risks.risksIn(text) },
  };
}

/** The shipped engagement model. Beside models of another encoder it reads no embeddings, as on the fast lane. */
function standInOn(encoder: Manifest['encoder']): { id: string; model: EngagementModel } {
  const folder = shippedFolder('engagement', encoder.source);
  const [{ id, encoder: own }, model] = [readManifest(folder), loadEngagement(folder)];
  if (own.source === encoder.source) return { id, model };
  const predict: EngagementModel['predict'] = (subjects) =>
    model.predict(subjects.map(({ post, record }) => ({ post, record })));
  return { id, model: { ...model, projections: [], predict } };
}

export function fromFolder<Result>(folder: string, read: (folder: string) => Result): Result {
  try {
    return read(folder);
  } catch (error) {
    const cause =
      error instanceof z.ZodError ? `its manifest has no valid ${error.issues[0]!.path.join('.')}` : messageOf(error);
    throw new InputError(`${folder} is not a usable model: ${cause}`);
  }
}
