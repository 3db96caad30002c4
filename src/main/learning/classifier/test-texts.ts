import { readAllPosts } from '../../posts/read-posts.ts';
import { NearDuplicates } from '../../stages/quality/near-duplicates/near-duplicates.ts';
import { testGrades } from '../engagement/worth-labels.ts';
import { Labelled, readLabels, sourceOf, testFiles, trainingFiles } from './label-files.ts';

/** The texts of a data folder that nothing may learn from: those of its test files, and the posts graded for worth. */
export async function testTexts(data: string): Promise<string[]> {
  const grades = testGrades(data);
  const [matches, ids] = [new Set(grades.map(({ match }) => match)), new Set(grades.map(({ id }) => id))];
  const graded = trainingFiles(data).filter((path) => matches.has(sourceOf(path)));
  const tests: { text: string }[][] = [];
  for (const path of graded) tests.push((await readAllPosts([path])).filter(({ id }) => ids.has(id)));
  for (const path of testFiles(data)) tests.push((await readLabels(path, 'text', Labelled)).rows);
  return tests.flat().map(({ text }) => text);
}

/** Tells whether a row is one of these texts, or a near-duplicate of one. */
export function nearAnyOf(texts: readonly string[]): (row: { text: string }) => boolean {
  if (texts.length === 0) return () => false;
  const groups = new NearDuplicates();
  const ofTexts = new Set(texts.map((text) => groups.add(text)));
  return ({ text }) => ofTexts.has(groups.add(text));
}

/** Gives a way to drop the rows that would teach a test row, whichever file they come from. */
export async function testRowFilter(data: string) {
  const isNearTest = nearAnyOf(await testTexts(data));
  return <Row extends { text: string }>(rows: Row[]) => rows.filter((row) => !isNearTest(row));
}
