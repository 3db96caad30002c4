import { readdirSync, readFileSync } from 'node:fs';
import type { Post } from '../../../shared/post.ts';
import type { Mood } from '../../../shared/scores.ts';
import { resourcePath } from '../../base/paths.ts';
import type { Random } from '../../base/random.ts';
import { readAllPosts } from '../../posts/read-posts.ts';
import { GRADES } from '../../stages/engagement/grades.ts';
import { readSections, readWordLists } from '../../stages/terms/word-lists.ts';
import { sourceOf } from './label-files.ts';

export const MATCH_POSTS = 'match-posts';
export const GRADED_POSTS = 'graded-posts';
export const WRITTEN = 'written';
const FILLINGS_A_TEMPLATE = 6;
const SLOT = /\{([\w-]+)\}/g;

/** A text that this project labelled. */
export interface OwnLabel {
  text: string;
  key: string;
  /** clean, swearing, abuse or hate; or unfit, which does not say how. */
  kind: string;
  mood?: Mood;
}

/** For each match of a folder in resources/labels that is among `files`: its posts, and their labels by id. */
export async function labelledMatches(folder: string, files: string[]) {
  const matches: { posts: Post[]; labels: Map<string, string[]> }[] = [];
  for (const name of readdirSync(resourcePath('labels', folder)).sort()) {
    const file = files.find((path) => sourceOf(path) === sourceOf(name));
    if (!file) continue;
    const lines = readFileSync(resourcePath('labels', folder, name), 'utf8').split(/\r?\n/);
    const labels = new Map(lines.map((line) => line.split('\t')).map(([id = '', ...columns]) => [id, columns]));
    matches.push({ posts: await readAllPosts([file]), labels });
  }
  return matches;
}

export async function labelledMatchPosts(files: string[]): Promise<OwnLabel[]> {
  return (await labelledMatches('matches', files)).flatMap(({ posts, labels }) =>
    posts.flatMap(({ id, text }) => {
      const [kind, mood] = labels.get(id) ?? [];
      return kind ? [{ text, key: id, kind, mood: mood as Mood }] : [];
    }),
  );
}

/** The posts whose grade of worth says whether they are fit to air. A dull or foreign one may be either. */
export async function gradedMatchPosts(files: string[]): Promise<OwnLabel[]> {
  return (await labelledMatches('worth', files)).flatMap(({ posts, labels }) =>
    posts.flatMap((post) => {
      const [grade, cause] = labels.get(post.id) ?? [];
      const kind = cause === 'unfit' ? cause : Number(grade) >= GRADES.airable && 'clean';
      return kind ? [{ text: post.text, key: post.id, kind }] : [];
    }),
  );
}

export const readSlots = () => readWordLists('labels', 'slots.txt');

export const pick = <Item>(items: readonly Item[], random: Random) => items[Math.floor(random() * items.length)]!;

/** Gives a way to fill a sentence's slots at random. */
export function slotFiller(random: Random) {
  const slots = readSlots();
  return (template: string) => template.replace(SLOT, (_, slot: string) => pick(slots.get(slot)!, random));
}

/** The sentences in resources/labels/written, with their slots filled at random a few times over. */
export function writtenExamples(random: Random): OwnLabel[] {
  const fill = slotFiller(random);
  const files = readdirSync(resourcePath('labels', WRITTEN)).sort();
  return files
    .flatMap((file) => [...readSections('labels', WRITTEN, file)])
    .flatMap(([heading, templates]) => {
      const [kind = '', mood] = heading.split(' ');
      return templates.flatMap((key) => {
        const texts = new Set(Array.from({ length: FILLINGS_A_TEMPLATE }, () => fill(key)));
        return [...texts].map((text) => ({ text, key, kind, mood: mood as Mood | undefined }));
      });
    });
}
