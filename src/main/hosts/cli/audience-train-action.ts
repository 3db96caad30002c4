import type { ChoiceFigures, Target, Variant } from '../../../shared/contract/audience.ts';
import { trialsOf } from '../../features/audience/choice/variants.ts';
import { DEFAULT_MOST_TOPICS } from '../../features/audience/topics/topic-model.ts';
import { prepareLog, trainOnFile } from '../../features/audience/train-on-file.ts';
import { FileError } from '../../posts/file-report.ts';
import { postTime } from '../../posts/times.ts';
import { pairsOf, readEvents, warnOfLeftOut, writeModel } from './audience-files.ts';
import { print, tell } from './output.ts';
import { readFiles } from './read-action.ts';

interface TrainOptions {
  out: string;
  posts?: string;
  maxTopics?: number;
  period: number;
  periods?: number;
  from?: string;
  to?: string;
  kind: Target;
  minActivity: number;
  variant: Variant;
  set?: string[];
  seed: number;
  json?: boolean;
}

const timeOption = (name: string, text?: string) => (text ? Date.parse(postTime(text, name)!) : undefined);

const figuresLine = (name: string, { auc, crossEntropy }: ChoiceFigures) =>
  `${name.padEnd(22)}AUC ${auc?.toFixed(3) ?? 'undefined'}, cross-entropy ${crossEntropy.toFixed(4)}`;

export async function train(file: string, options: TrainOptions) {
  const training = {
    ...options,
    periodMs: options.period,
    target: options.kind,
    leastActivity: options.minActivity,
    mostTopics: options.maxTopics ?? DEFAULT_MOST_TOPICS,
    fromMs: timeOption('--from', options.from),
    toMs: timeOption('--to', options.to),
    grid: Object.fromEntries(pairsOf('--set', options.set)),
    posts: options.posts === undefined ? undefined : await readFiles([options.posts]),
  };
  // A bad setting is refused before a long log is read.
  trialsOf(training.variant, training.grid);
  const { written, skipped } = await readEvents(file);
  let told = '';
  const progress = (message: string) => {
    const stage = message.replace(/, epoch.*/, '');
    if (stage !== told) tell(`Training: ${(told = stage)}`);
  };
  const saved = await naming(file, () => {
    const prepared = prepareLog(written, training);
    warnOfLeftOut(prepared.withoutTopic);
    return trainOnFile(prepared, training, progress);
  });

  const path = writeModel(options.out, saved);

  const { curve: _curve, timeFilters: _filters, effects: _effects, topics, ...report } = saved.report;
  await print({ ...report, topics: topics.length, skipped, settings: saved.settings, path }, options.json, () =>
    [
      `${report.viewers} viewers (${report.viewersLeftOut} left out), ${topics.length} topics, ${report.periods} periods.`,
      `Over the shown topics of the last ${report.testPeriods === 1 ? 'period' : `${report.testPeriods} periods`}:`,
      figuresLine(`  ${report.variant} model`, report),
      figuresLine('  baseline', report.baseline),
      `Written to ${path}`,
    ].join('\n'),
  );
}

/** A fault in what a log holds names its file. */
const naming = <Result>(file: string, work: () => Result | Promise<Result>) =>
  Promise.resolve()
    .then(work)
    .catch((error) => Promise.reject(FileError.from(file, error)));
