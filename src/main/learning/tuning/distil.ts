// G. Hinton et al., Distilling the Knowledge in a Neural Network (2015). The student is a few of the base's layers, as
// in DistilBERT. It learns the labels, the teacher's outputs and the direction of the teacher's embedding.
import { evenParts } from '../../base/even-parts.ts';
import { seededRandom, shuffled } from '../../base/random.ts';
import { DEFAULT_ENCODER } from '../../ml/encoder/encoder.ts';
import { wholePost } from '../../ml/encoder/reading.ts';
import type { Context, Sides, TuningExample } from './example.ts';
import { withEncoder } from './frozen-encoder.ts';
import { anchorsOf, type Prepared, prepareExamples } from './joint-model.ts';
import type { StudentSettings, TuningSettings } from './settings.ts';
import { type Tuned, tuneAdapter, type TuningRun } from './tune-adapter.ts';
import { unlabelledTexts } from './unlabelled-texts.ts';

const TEXTS_A_BATCH = 1024;

interface Teaching {
  teacher: Tuned;
  labelled: Sides<Prepared>;
  data: string;
  tokenize: (text: string) => number[];
  settings: TuningSettings & StudentSettings;
}

/** The run's head must be as the teacher's tuning left it. */
export async function distil(run: TuningRun, teaching: Teaching, context: Context): Promise<Tuned> {
  const { teacher, labelled, tokenize } = teaching;
  const { keptLayers, ...settings } = teaching.settings;
  const examples = await studentExamples(teaching, { ...context, random: seededRandom(run.seed) });
  const copy = run.base.identity.source === DEFAULT_ENCODER ? run.base.folder : undefined;
  const train = await withEncoder(teacher.name, copy, (encoder) =>
    prepareExamples(examples, tokenize, encoder, context),
  );
  for (const batch of evenParts(train, TEXTS_A_BATCH)) {
    const outputs = run.head.outputsOf(anchorsOf(batch));
    batch.forEach((example, row) => (example.taught = outputs.row(row)));
  }
  const student = { keptLayers, teacher: teacher.manifest.id };
  const tuned = await tuneAdapter(run, { settings, student, examples: { train, validation: labelled.validation } });
  return { ...tuned, checkpoints: [...teacher.checkpoints, ...tuned.checkpoints] };
}

/** Each text is seen at least once, and a post about football in every epoch. */
async function studentExamples({ labelled, data, settings }: Teaching, context: Context): Promise<TuningExample[]> {
  const once = 1 / settings.epochs;
  const unlabelled = shuffled(await unlabelledTexts(data, context), context.random).slice(0, settings.sample);
  const seen = new Set(labelled.train.map(({ text }) => wholePost(text)));
  const isNew = (read: string) => !seen.has(read) && seen.add(read);
  return [
    ...labelled.train.map((example) => ({ ...example, rate: Math.max(example.rate, once) })),
    ...unlabelled
      .filter(({ text }) => isNew(wholePost(text)))
      .map(({ text, source, isAboutFootball }) => ({ text, source, rate: isAboutFootball ? 1 : once })),
  ];
}
