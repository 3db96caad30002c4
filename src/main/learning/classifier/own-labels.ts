import { readdirSync, readFileSync } from 'node:fs';
import type { Mood } from '../../../shared/scores.ts';
import { resourcePath } from '../../base/paths.ts';
import type { Random } from '../../base/random.ts';
import { readAllPosts } from '../../posts/read-posts.ts';
import { readSections, readWordLists } from '../../stages/terms/word-lists.ts';
import { sourceOf } from './label-files.ts';

export const MATCH_POSTS = 'match-posts';
export const WRITTEN = 'written';
const FILLINGS_A_TEMPLATE = 6;
const SLOT = /\{([\w-]+)\}/g;

/** A text that this project labelled. */
export interface OwnLabel {
  text: string;
  key: string;
  /** clean, swearing, abuse or hate. */
  kind: string;
  mood?: Mood;
}

/** Joins the labels in resources/labels/matches to their posts, for each of those matches that is among `files`. */
export async function labelledMatchPosts(files: string[]): Promise<OwnLabel[]> {
  const labelled: OwnLabel[] = [];
  for (const name of readdirSync(resourcePath('labels', 'matches')).sort()) {
    const file = files.find((path) => sourceOf(path) === sourceOf(name));
    if (!file) continue;
    const texts = new Map((await readAllPosts([file])).map(({ id, text }) => [id, text]));
    for (const line of readFileSync(resourcePath('labels', 'matches', name), 'utf8').split(/\r?\n/)) {
      const [key = '', kind = '', mood] = line.split('\t');
      const text = texts.get(key);
      if (text) labelled.push({ text, key, kind, mood: mood as Mood });
    }
  }
  return labelled;
}

export const readSlots = () => readWordLists('labels', 'slots.txt');

export const pick = <Item>(items: readonly Item[], random: Random) => items[Math.floor(random() * items.length)]!;

/** The sentences in resources/labels/written, with their slots filled at random a few times over. */
export function writtenExamples(random: Random): OwnLabel[] {
  const slots = readSlots();
  const fill = (_: string, slot: string) => pick(slots.get(slot)!, random);
  const files = readdirSync(resourcePath('labels', WRITTEN)).sort();
  return files
    .flatMap((file) => [...readSections('labels', WRITTEN, file)])
    .flatMap(([heading, templates]) => {
      const [kind = '', mood] = heading.split(' ');
      return templates.flatMap((key) => {
        const texts = new Set(Array.from({ length: FILLINGS_A_TEMPLATE }, () => key.replace(SLOT, fill)));
        return [...texts].map((text) => ({ text, key, kind, mood: mood as Mood | undefined }));
      });
    });
}
