import { seededRandom } from '../../base/random.ts';
import { emptyAdapter } from '../../ml/bert/adapter.ts';
import type { Base } from '../../ml/bert/base.ts';
import { withLayers } from '../../ml/bert/bert.ts';
import { tunedName } from '../../ml/bert/merged-encoder.ts';
import { keepEncoder } from '../../ml/bert/tuned-encoder.ts';
import { snapshot } from '../../ml/nn/parameter.ts';
import { Checkpoint } from './checkpoint.ts';
import type { Sides } from './example.ts';
import { fineTune, type FineTuning } from './fine-tune.ts';
import type { JointHead } from './joint-head.ts';
import { jointModel, type Prepared } from './joint-model.ts';
import { type Hardware, openEncoder } from './open-encoder.ts';
import type { TuningSettings } from './settings.ts';

/** What a teacher's run and its student's share. */
export interface TuningRun extends Hardware, Pick<FineTuning, 'seed' | 'signal' | 'onProgress'> {
  home: string;
  work: string;
  base: Base;
  head: JointHead;
  frozenLosses: Record<string, number>;
}

interface Stage {
  settings: TuningSettings;
  examples: Sides<Prepared>;
  /** For a student: the base's layers that it has, and the id of its teacher. */
  student?: { keptLayers: number[]; teacher: string };
}

/** Learns an adapter, and keeps it among the user's own encoders. */
export async function tuneAdapter(run: TuningRun, { settings, examples, student }: Stage) {
  const { home, work, base, head, seed, onProgress } = run;
  const bert = withLayers(base.bert, student?.keptLayers);
  const adapter = emptyAdapter(bert, settings, seededRandom(seed));
  const labels = examples.train.map((example) => ({
    ...example,
    ids: undefined,
    anchor: undefined,
    taught: undefined,
  }));
  const checkpoint = new Checkpoint(work, [base.identity, settings, student, seed], labels);

  const encoder = await openEncoder({ ...base, bert }, adapter, run);
  const role = student ? 'distilling' : 'tuning';
  onProgress?.({ message: `${role} on ${examples.train.length} texts, on ${encoder.provider}` });
  const tuning = fineTune(jointModel(encoder, head, settings.anchor), examples, { ...run, settings, checkpoint });
  const { curve, losses } = await tuning.finally(() => encoder.close());

  const bySource = [...Map.groupBy(examples.train, ({ source }) => source)];
  const described = {
    trainedAt: new Date().toISOString(),
    base: base.identity,
    readsWholePosts: true,
    student,
    seed,
    settings,
    data: Object.fromEntries(bySource.map(([source, { length }]) => [source, length]).sort()),
    curve,
    validationLosses: { frozen: run.frozenLosses, tuned: losses },
  };
  const kept = keepEncoder(home, described, snapshot(adapter));
  return { ...kept, name: tunedName(kept.manifest.id), checkpoints: [checkpoint] };
}

export type Tuned = Awaited<ReturnType<typeof tuneAdapter>>;
