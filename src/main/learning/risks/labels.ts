import { readdirSync } from 'node:fs';
import { resourcePath } from '../../base/paths.ts';
import type { Random } from '../../base/random.ts';
import { GRADES } from '../../stages/engagement/grades.ts';
import { CLASS_NAMES } from '../../stages/risks/network.ts';
import { readSections } from '../../stages/terms/word-lists.ts';
import type { Example } from '../classifier/example.ts';
import { labelledMatches, MATCH_POSTS, slotFiller, WRITTEN } from '../classifier/own-labels.ts';

/** Real posts that were graded as worth airing: the ones that a false alarm costs. */
export const AIRABLE_POSTS = 'airable-posts';
const FILLINGS_A_TEMPLATE = 2;

const classesOf = (names: string) => names.split(',').map((name) => CLASS_NAMES.findIndex((each) => each === name));

/**
 * The posts of `files` that were read for risks. Those in resources/labels/risks have their risks listed, or `clean`.
 * Any other that has a grade of worth was found clean.
 */
export async function labelledPosts(files: string[]): Promise<Example[]> {
  const grades = new Map((await labelledMatches('worth', files)).flatMap(({ labels }) => [...labels]));
  return (await labelledMatches('risks', files)).flatMap(({ posts, labels }) =>
    posts.flatMap(({ id, text }) => {
      if (!labels.has(id) && !grades.has(id)) return [];
      const source = Number(grades.get(id)?.[0]) >= GRADES.airable ? AIRABLE_POSTS : MATCH_POSTS;
      return { key: id, text, source, classes: classesOf(labels.get(id)?.[0] ?? 'clean') };
    }),
  );
}

/** The sentences in resources/labels/written-risks. Each counts alike, with slots or without. */
export function writtenRisks(random: Random): Example[] {
  const fill = slotFiller(random);
  return readdirSync(resourcePath('labels', 'written-risks'))
    .sort()
    .flatMap((file) => [...readSections('labels', 'written-risks', file)])
    .flatMap(([heading, templates]) =>
      templates.flatMap((key) =>
        Array.from({ length: FILLINGS_A_TEMPLATE }, () => ({
          key,
          text: fill(key),
          source: WRITTEN,
          classes: classesOf(heading),
        })),
      ),
    );
}
