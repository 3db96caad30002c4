import { readdirSync, readFileSync } from 'node:fs';
import { resourcePath } from '../../base/paths.ts';
import type { Crowd } from './cast.ts';

/**
 * A stretch of the match and what is said in it, as resources/demo/script has it:
 *
 *     == 13:43:20 13:50:30 burst
 *     [accounts]
 *     +12 final-whistle-wire: GOAL! Arsenal 1-0 Newcastle. <move.png: its description>
 *     [home shouts 140]
 *     {SAKA|Bukayo Saka}{!|!!}
 *
 * The times are UTC, and the shape is `burst` or `steady`. A line under `accounts` is posted that many seconds in, and
 * may end with a picture from resources/demo/drawings. The other headings are `home`, `away` and `neutral` (alone, or
 * with `shouts`, `rude` or `replies`), `stranger`, `bot`, `spam` and `foreign`. `{a|b}` is a choice, and ` // ` a line break.
 */
export interface Scene {
  fromMs: number;
  toMs: number;
  /** A burst peaks seconds after it starts and fades; otherwise posts come evenly. */
  burst: boolean;
  parts: Part[];
}

/** What stands under a heading such as `[home shouts 70]`. */
export interface Part {
  voice: Crowd | 'accounts' | 'foreign';
  kind?: string;
  /** As many as it has lines, unless the heading says. */
  posts: number;
  lines: string[];
}

function parsePart(source: string): Part {
  const [heading, ...lines] = source.split(/\r?\n/);
  const [, voice, kind, posts] = /^(\w+)(?: ([a-z]+))?(?: (\d+))?\]$/.exec(heading!)!;
  return {
    voice: voice as Part['voice'],
    kind,
    posts: Number(posts ?? lines.length),
    lines: lines.map((line) => line.replaceAll(' // ', '\n')),
  };
}

function parseScene(source: string, day: string): Scene {
  const [heading, ...sections] = source.trim().split(/\r?\n\[/);
  const [from, to, shape] = heading!.split(' ');
  return {
    fromMs: Date.parse(`${day}T${from}Z`),
    toMs: Date.parse(`${day}T${to}Z`),
    burst: shape === 'burst',
    parts: sections.map(parsePart),
  };
}

export const parseScenes = (script: string, day: string): Scene[] =>
  script
    .split(/^== /m)
    .slice(1)
    .map((source) => parseScene(source, day));

export function readScenes(day: string): Scene[] {
  return readdirSync(resourcePath('demo', 'script'))
    .sort()
    .flatMap((name) => parseScenes(readFileSync(resourcePath('demo', 'script', name), 'utf8'), day));
}
