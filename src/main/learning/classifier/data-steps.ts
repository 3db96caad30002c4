import type { z } from 'zod';
import type { Random } from '../../base/random.ts';
import { isForeign, isTruncated } from '../../stages/quality/quality.ts';
import { embedAhead } from '../training/embed-ahead.ts';
import { splitOf, splitRows, type Splits } from '../training/split.ts';
import type { StepContext, Task } from '../training/task.ts';
import type { Example, Weighted } from './example.ts';
import { type Labelled, readLabels, sourceOf, trainingFiles } from './label-files.ts';
import {
  GRADED_POSTS,
  gradedMatchPosts,
  labelledMatchPosts,
  MATCH_POSTS,
  type OwnLabel,
  WRITTEN,
  writtenExamples,
} from './own-labels.ts';
import { testRowFilter } from './test-texts.ts';
import type { ClassifierSettings } from './train-classifier.ts';

export type ClassifierTask = Task<ClassifierSettings, Example, Splits<Weighted>>;

export interface Labelling<Row> {
  /** The field that marks a row as labelled for this task. */
  label: string;
  schema: z.ZodType<Row>;
  classesOf(row: Row, source: string): number[];
  /** Empty where the project's own label says nothing for this task. */
  classesOfOwn(label: OwnLabel): number[];
  /** Further examples, made from a split's own. */
  augment?(examples: Example[], random: Random): Example[];
  weigh(examples: Example[]): Weighted[];
}

/** The steps before `train`, which the moderator and the sentiment model share. */
export function dataSteps<Row extends Labelled>(labelling: Labelling<Row>) {
  const own = (labels: OwnLabel[], source: string): Example[] =>
    labels
      .map((label) => ({ text: label.text, key: label.key, source, classes: labelling.classesOfOwn(label) }))
      .filter(({ classes }) => classes.length > 0);

  return {
    async load({ data, count, progress }) {
      const files = trainingFiles(data);
      let examples = own(await labelledMatchPosts(files), MATCH_POSTS);
      if (examples.length > 0) count(MATCH_POSTS, examples.length);
      for (const path of files) {
        await progress(`reading ${path}`);
        const source = sourceOf(path);
        const { rows, skipped } = await readLabels(path, labelling.label, labelling.schema);
        if (rows.length > 0) count(source, rows.length);
        if (skipped > 0) count('skipped', skipped);
        examples = examples.concat(
          rows.map((row) => ({ text: row.text, key: row.key, source, classes: labelling.classesOf(row, source) })),
        );
      }
      // These come last, so that a text with a finer label keeps it.
      const graded = own(await gradedMatchPosts(files), GRADED_POSTS);
      if (graded.length > 0) count(GRADED_POSTS, graded.length);
      return examples.concat(graded);
    },

    preprocess,

    split: (examples) => splitRows(examples, ({ key }) => splitOf(key)),

    // Written examples join only here, so that they never make up for a lack of real rows.
    async batch(splits, context) {
      const written = own(writtenExamples(context.random), WRITTEN);
      context.count(WRITTEN, written.length);
      const added = splitRows(written, ({ key }) => (splitOf(key) === 'validation' ? 'validation' : 'train'));
      const untested = await testRowFilter(context.data);
      const plain = untested([...splits.train, ...added.train]);
      const train = labelling.weigh([...plain, ...untested(labelling.augment?.(plain, context.random) ?? [])]);
      const validation = labelling.weigh(untested([...splits.validation, ...added.validation]));
      const test = labelling.weigh(splits.test);
      const texts = [...train, ...validation, ...test].map(({ text }) => text);
      await embedAhead(texts, context);
      return { train, validation, test };
    },
  } satisfies Partial<ClassifierTask>;
}

function preprocess(examples: Example[], { count }: StepContext<unknown>): Example[] {
  const seen = new Set<string>();
  function faultOf({ text, key }: Example) {
    const plain = text.toLowerCase().replace(/\s+/g, ' ').trim();
    if (seen.has(plain)) return 'duplicate';
    seen.add(plain);
    if (splitOf(key) !== 'train') return undefined;
    if (isTruncated({ id: key, text })) return 'truncated';
    return isForeign({ id: key, text }) ? 'not English' : undefined;
  }
  return examples.filter((example) => {
    const fault = faultOf(example);
    if (fault) count(fault, 1);
    return !fault;
  });
}
