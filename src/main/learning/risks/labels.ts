import { readdirSync, readFileSync } from 'node:fs';
import { resourcePath } from '../../base/paths.ts';
import type { Random } from '../../base/random.ts';
import { readAllPosts } from '../../posts/read-posts.ts';
import { CLASS_NAMES } from '../../stages/risks/network.ts';
import { readSections } from '../../stages/terms/word-lists.ts';
import type { Example } from '../classifier/example.ts';
import { sourceOf } from '../classifier/label-files.ts';
import { MATCH_POSTS, pick, readSlots, WRITTEN } from '../classifier/own-labels.ts';
import { shippedLabelsFor } from '../engagement/worth-labels.ts';

/** Real posts that were graded as worth airing: the ones that a false alarm costs. */
export const AIRABLE_POSTS = 'airable-posts';
const FILLINGS_A_TEMPLATE = 2;
const SLOT = /\{([\w-]+)\}/g;

const classesOf = (names: string) => names.split(',').map((name) => CLASS_NAMES.findIndex((each) => each === name));

/**
 * The posts of `files` that were read for risks. Those in resources/labels/risks have their risks listed, or `clean`.
 * Any other that has a grade of worth was found clean.
 */
export async function labelledPosts(files: string[]): Promise<Example[]> {
  const examples: Example[] = [];
  for (const name of readdirSync(resourcePath('labels', 'risks')).sort()) {
    const file = files.find((path) => sourceOf(path) === sourceOf(name));
    if (!file) continue;
    const lines = readFileSync(resourcePath('labels', 'risks', name), 'utf8').split(/\r?\n/);
    const listed = new Map(lines.map((line) => line.split('\t') as [string, string]));
    const graded = shippedLabelsFor(file);
    for (const { id, text } of await readAllPosts([file])) {
      if (!listed.has(id) && !graded.has(id)) continue;
      const source = graded.get(id)?.leadShare === undefined ? MATCH_POSTS : AIRABLE_POSTS;
      examples.push({ key: id, text, source, classes: classesOf(listed.get(id) ?? 'clean') });
    }
  }
  return examples;
}

/** The sentences in resources/labels/written-risks, with their slots filled at random. */
export function writtenRisks(random: Random): Example[] {
  const slots = readSlots();
  const fill = (_: string, slot: string) => pick(slots.get(slot)!, random);
  return readdirSync(resourcePath('labels', 'written-risks'))
    .sort()
    .flatMap((file) => [...readSections('labels', 'written-risks', file)])
    .flatMap(([heading, templates]) =>
      templates.flatMap((key) =>
        Array.from({ length: FILLINGS_A_TEMPLATE }, () => key.replace(SLOT, fill)).map((text) => ({
          key,
          text,
          source: WRITTEN,
          classes: classesOf(heading),
        })),
      ),
    );
}
