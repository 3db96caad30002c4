import { evenParts } from '../../../base/even-parts.ts';
import { type Random, seededRandom } from '../../../base/random.ts';
import { ownWords } from '../../../base/text/entities.ts';
import { emptyAdapter, mergeInto } from '../../../ml/bert/adapter.ts';
import { openTokenizer } from '../../../ml/bert/tokenizer.ts';
import type { Encoder } from '../../../ml/encoder/encoder.ts';
import { Matrix } from '../../../ml/nn/matrix.ts';
import { type Parameters, parametersOf } from '../../../ml/nn/parameter.ts';
import { fineTune, type FineTuning, type Tunable } from '../fine-tune.ts';
import { type Hardware, openBase, openEncoder } from '../open-encoder.ts';
import type { Planned } from '../plan.ts';
import type { TuningSettings } from '../settings.ts';
import { type ForwardPass, rowOf, type TrainableEncoder } from '../trainable-encoder.ts';
import type { Head, HeadMaker } from './heads.ts';

const TEXTS_TO_STANDARDISE = 128;
const ITEMS_A_PREDICTION = 512;
/** The published rates are for an encoder. Alone, a head would learn nothing at them. */
const FROZEN_HEAD_RATE = 0.001;

export interface Training<Item> extends FineTuning, Hardware {
  settings: TuningSettings;
  headOf: HeadMaker<Item>;
  train: Item[];
  validation: Item[];
}

/** Gives the head's output for each item. */
export type Predictor<Item> = (items: Item[]) => Promise<number[]>;

interface Reader {
  parameters: Parameters;
  read(texts: string[]): Promise<ForwardPass>;
}

/** Trains a head and an encoder for each of its fields, merges the adapters, and calls `use` with the result. */
export async function withTuned<Item, Result>(
  source: string,
  training: Training<Item>,
  use: (predict: Predictor<Item>) => Promise<Result>,
) {
  const { settings, headOf, seed } = training;
  const random = seededRandom(seed);
  const base = await openBase(source, training);
  const tokenize = openTokenizer(base, settings.maxTokens);
  const head = headOf(2 * base.bert.width, settings.dropout, random);
  const encoders: TrainableEncoder[] = [];
  const readers = () =>
    encoders.map((encoder): Reader => ({
      parameters: encoder.parameters,
      read: (texts) => encoder.forward(texts.map((text) => tokenize(ownWords(text)))),
    }));
  try {
    for (const _ of head.fields)
      encoders.push(await openEncoder(base, emptyAdapter(base.bert, settings, random), training));
    await fitHead(head, readers(), training);
    for (const [index, encoder] of encoders.entries()) {
      const merged = await openBase(source, training);
      mergeInto(merged.bert, encoder.parameters);
      encoders[index] = await openEncoder(merged, {}, training);
      await encoder.close();
    }
    return await use(predictor(head, readers()));
  } finally {
    for (const encoder of encoders) await encoder.close();
  }
}

/** Trains the same head on an encoder that does not learn. */
export async function onFrozen<Item>(encoder: Encoder, training: Training<Item>): Promise<Predictor<Item>> {
  async function read(texts: string[]): Promise<ForwardPass> {
    const rows = await encoder.embed(texts);
    const embeddings = new Matrix(rows[0]!.length).resize(rows.length);
    rows.forEach((values, row) => embeddings.setRow(row, values));
    return { embeddings, backward: async () => {} };
  }
  const settings = { ...training.settings, headLearningRate: FROZEN_HEAD_RATE };
  const head = training.headOf((await read([''])).embeddings.columns, settings.dropout, seededRandom(training.seed));
  const readers = head.fields.map(() => ({ parameters: {}, read }));
  await fitHead(head, readers, { ...training, settings, checkpoint: undefined });
  return predictor(head, readers);
}

async function forward<Item>(head: Head<Item>, readers: Reader[], items: Item[], training?: Random) {
  const passes: ForwardPass[] = [];
  for (const [i, { textOf }] of head.fields.entries()) passes.push(await readers[i]!.read(items.map(textOf)));
  const texts = head.fields.map(({ readout }, i) => readout.forward(passes[i]!.embeddings, training));
  return { passes, outputs: head.forward(texts, items, training) };
}

async function fitHead<Item>(head: Head<Item>, readers: Reader[], training: Training<Item>) {
  const some = training.train.slice(0, TEXTS_TO_STANDARDISE);
  for (const [i, { textOf, readout }] of head.fields.entries()) {
    const { embeddings } = await readers[i]!.read(some.map(textOf));
    readout.standardiser.fit(some.map((_, row) => rowOf(embeddings, row)));
  }
  // With no lengths the batches are random, as batch normalisation needs.
  const planned = (items: Item[]) => items.map((item) => ({ item, tokens: 0 }));
  const model: Tunable<Planned & { item: Item }> = {
    encoder: { parameters: parametersOf(Object.fromEntries(readers.entries())) },
    head,
    async run(batch, meter, random) {
      const items = batch.map(({ item }) => item);
      const { passes, outputs } = await forward(head, readers, items, random);
      const slopes = new Matrix(1).resize(items.length);
      items.forEach((item, row) => {
        const { loss, slope } = head.lossOf(outputs.data[row]!, item);
        meter.add('loss', loss);
        slopes.data[row] = slope;
      });
      if (!random) return;
      const dTexts = head.backward(slopes);
      for (const [i, { readout }] of head.fields.entries()) await passes[i]!.backward(readout.backward(dTexts));
    },
  };
  await fineTune(model, { train: planned(training.train), validation: planned(training.validation) }, training);
}

const predictor =
  <Item>(head: Head<Item>, readers: Reader[]): Predictor<Item> =>
  async (items) => {
    const predictions: number[] = [];
    for (const batch of evenParts(items, ITEMS_A_PREDICTION)) {
      const { outputs } = await forward(head, readers, batch);
      predictions.push(...outputs.data.subarray(0, batch.length));
    }
    return predictions;
  };
