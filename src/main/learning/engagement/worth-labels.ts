import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Cause } from '../../../shared/worth.ts';
import { resourcePath } from '../../base/paths.ts';
import { GRADES, VERDICTS, type Verdict } from '../../stages/engagement/grades.ts';
import { readSections } from '../../stages/terms/word-lists.ts';
import { Flag, Labelled, readLabels, sourceOf } from '../classifier/label-files.ts';

/** The verdicts that a label allows. "Rejected" does not say why, so it allows all seven causes. */
export type WorthLabel = readonly Verdict[];

const ofGrade = (grade: number, cause?: string): WorthLabel =>
  VERDICTS.filter((verdict) => GRADES[verdict] === grade && (!cause || verdict === cause));

const AIRABLE: WorthLabel = ['airable', 'lead'];

const linesOf = (path: string) =>
  existsSync(path)
    ? readFileSync(path, 'utf8')
        .trim()
        .split(/\r?\n/)
        .map((line) => line.split('\t'))
    : [];

export interface Labelling {
  label?: WorthLabel;
  /** For an airable post that was placed between the grades 2 and 3: how far above 2. */
  leadShare?: number;
}

/** The project's own labels for a file of posts, by post id. They are model-labelled. */
export function shippedLabelsFor(file: string): Map<string, Labelling> {
  const lines = linesOf(resourcePath('labels', 'worth', `${sourceOf(file)}.tsv`));
  return new Map(
    lines.map(([id = '', grade, cause]) => [
      id,
      Number(grade) < GRADES.airable
        ? { label: ofGrade(Number(grade), cause) }
        : { label: AIRABLE, leadShare: Number(grade) - GRADES.airable },
    ]),
  );
}

/** Invented posts, for what the labelled matches lack: today's promotions, and shouts in more languages. */
export const writtenLabels = () =>
  [...readSections('labels', 'written-worth.txt')].flatMap(([verdict, texts]) =>
    texts.map((text) => ({ key: text, text, label: [z.enum(VERDICTS).parse(verdict)] })),
  );

const GradeRow = Labelled.extend({
  grade: z.coerce.number().int().min(0).max(3),
  cause: z
    .string()
    .toLowerCase()
    .pipe(Cause.or(z.literal('')))
    .nullish(),
}).refine(({ grade, cause }) => ofGrade(grade, cause ?? '').length > 0);

const AirableRow = Labelled.extend({ airable: Flag });

/** A user's file of `text` with `grade` (and perhaps `cause`), or with `airable`. */
export async function readWorthLabels(path: string) {
  const [graded, judged] = [await readLabels(path, 'grade', GradeRow), await readLabels(path, 'airable', AirableRow)];
  return {
    skipped: graded.skipped + judged.skipped,
    rows: [
      ...graded.rows.map(({ key, text, grade, cause }) => ({ key, text, label: ofGrade(grade, cause ?? '') })),
      ...judged.rows.map(({ key, text, airable }) => ({ key, text, label: airable ? AIRABLE : Cause.options })),
    ],
  };
}

/** The graded test posts of a data folder, which nothing may learn from. */
export const testGrades = (data: string) =>
  linesOf(join(data, 'worth.test.tsv'))
    .slice(1)
    .map(([match = '', id = '', grade, cause]) => ({ match, id, grade: Number(grade), cause }));
