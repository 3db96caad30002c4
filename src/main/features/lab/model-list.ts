import { type ModelEntry, type ModelList, type Stops, warningOf } from '../../../shared/lab-training.ts';
import { InputError } from '../../base/errors.ts';
import { recordedFigures } from '../../learning/evaluation/recorded.ts';
import { tunedIdOf } from '../../ml/bert/merged-encoder.ts';
import { findEncoder } from '../../ml/bert/tuned-encoder.ts';
import { readActivations } from '../../ml/model-files/catalogue.ts';
import { isOutdated } from '../../ml/model-files/manifest.ts';
import { type ListedModel, listModels } from '../../stages/activation.ts';

export function modelList(home: string, stopsOf: (name: string) => Stops[]): ModelList {
  const models = listModels(home).flatMap((model) => entryOf(model, stopsOf(model.name)) ?? []);
  const encoders = new Set(models.map(({ encoder }) => encoder));
  const previous = readActivations(home).earlier.at(-1);
  const returns = ({ name, task, shipped, active }: ModelEntry) =>
    previous && !active && (previous[task] ? previous[task] === name : shipped);
  return {
    models,
    canRollBack: previous !== undefined,
    rollBackTo: models.filter(returns).map(({ name }) => name),
    tunings: [...encoders].flatMap((encoder) => tuningOf(home, encoder) ?? []),
    recordedModerators: recordedFigures(models.find(({ shipped }) => shipped)!.encoder, 'moderators'),
  };
}

/** Nothing for a risk model, which the Lab does not train. */
function entryOf({ name, shipped, active, manifest }: ListedModel, stops: Stops[]): ModelEntry | undefined {
  const { task, trainedAt, encoder, figures, comparedWith, curves, data } = manifest;
  if (task === 'risks') return undefined;
  return {
    name,
    task,
    shipped,
    active,
    outdated: isOutdated(manifest),
    trainedAt,
    encoder: encoder.source,
    figures: Object.entries(figures).map(([figure, value]) => ({
      name: figure,
      value,
      before: comparedWith?.figures[figure],
    })),
    testRows: data.split?.test,
    curves,
    stops,
    warning: warningOf(stops),
  };
}

/** A lost encoder must not hide the list, which is the way back to models that work. */
function manifestOf(id: string, home: string) {
  try {
    return findEncoder(id, home).manifest;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function tuningOf(home: string, encoder: string): ModelList['tunings'][number] | undefined {
  const id = tunedIdOf(encoder);
  const manifest = id && manifestOf(id, home);
  if (!manifest) return undefined;
  const { curve, validationLosses } = manifest;
  const { frozen, tuned } = validationLosses;
  // The record has each figure twice in a row: frozen, then tuned.
  const recorded = recordedFigures(encoder, 'tuning');
  const figures = recorded.flatMap(({ name, value }, index) =>
    index % 2 === 1 ? { name: name.replace(/ \(tuned\)$/, ''), frozen: recorded[index - 1]!.value, tuned: value } : [],
  );
  const losses = Object.entries(tuned).map(([name, loss]) => ({ name, frozen: frozen[name]!, tuned: loss }));
  return { encoder, curve, losses, figures };
}
