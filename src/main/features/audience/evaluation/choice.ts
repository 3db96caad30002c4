import { SLATE_SIZE, type Variant } from '../../../../shared/contract/audience.ts';
import { type Evaluation, type Figure, evaluationSeed } from '../../../learning/evaluation/figure.ts';
import type { SavedModel } from '../choice/saved-model.ts';
import { withTopics } from '../file-log.ts';
import { recommend } from '../recommend.ts';
import { trainOnFile } from '../train-on-file.ts';
import { realLog, runViewers, simulatedLog } from './choice-logs.ts';

const NAMES: [Variant, string][] = [
  ['best', 'best model'],
  ['published', 'published network'],
  ['logistic', 'logistic regression'],
];

function choiceFigures(name: string, { report }: SavedModel, floor?: number): Figure[] {
  return [
    { area: 'Choice', name: `${name}: AUC`, value: report.auc!, floor },
    { area: 'Choice', name: `${name}: cross-entropy`, value: report.crossEntropy },
  ];
}

export const evaluateChoice: Evaluation = async ({ data, onProgress }) => {
  const seed = evaluationSeed();
  const [simulated, real] = [await simulatedLog(data, seed), await realLog(data, seed)];
  const figures: Figure[] = [];
  for (const [variant, name] of NAMES) {
    const isBest = variant === 'best';
    const train = ({ prepared, training }: typeof real | typeof simulated) =>
      trainOnFile(prepared, { ...training, variant }, () => {});
    onProgress(`Training the ${name} on simulated viewers, and on the real log`);
    const [onSimulated, onReal] = [await train(simulated), await train(real)];
    const slates = Array.from(recommend(onSimulated, withTopics(simulated.written), SLATE_SIZE), (slate) =>
      JSON.stringify(slate),
    );
    const value = parseFloat(runViewers(data, 'judge', seed, slates.join('\n')));
    // The floor is to be above the baseline, so it is the next figure up from it.
    const aboveBaseline = Math.floor(onReal.report.baseline.auc! * 1000 + 1) / 1000;
    figures.push(
      ...choiceFigures(`simulated viewers, ${name}`, onSimulated, isBest ? 0.72 : undefined),
      ...choiceFigures(`real log, ${name}`, onReal, isBest ? aboveBaseline : undefined),
      {
        area: 'Slate',
        name: `simulated viewers, ${name}: share of the best possible value`,
        value,
        floor: isBest ? 0.9 : undefined,
      },
    );
  }
  return figures.toSorted((a, b) => a.area.localeCompare(b.area) || b.name[0]!.localeCompare(a.name[0]!));
};
