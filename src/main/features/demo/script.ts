import { readdirSync, readFileSync } from 'node:fs';
import { resourcePath } from '../../base/paths.ts';

/** A stretch of the match and what is said in it. docs/files.md describes the files' layout. */
export interface Scene {
  fromMs: number;
  toMs: number;
  /** A burst peaks seconds after it starts and fades; otherwise posts come evenly. */
  burst: boolean;
  posts: number;
  /** By heading: `accounts`, `home`, `home shouts`, `home rude`, `spam`, … */
  lines: Map<string, string[]>;
}

function parseScene(source: string, day: string): Scene {
  const [heading, ...sections] = source.trim().split(/\r?\n\[/);
  const [from, to, shape, posts] = heading!.split(' ');
  const lines = sections.map((section) => {
    const [name, ...rest] = section.replaceAll(' // ', '\v').split(/\r?\n/);
    return [name!.slice(0, -1), rest.map((line) => line.replaceAll('\v', '\n'))] as const;
  });
  return {
    fromMs: Date.parse(`${day}T${from}Z`),
    toMs: Date.parse(`${day}T${to}Z`),
    burst: shape === 'burst',
    posts: Number(posts),
    lines: new Map(lines),
  };
}

export function readScenes(day: string): Scene[] {
  return readdirSync(resourcePath('demo', 'script'))
    .sort()
    .flatMap((name) =>
      readFileSync(resourcePath('demo', 'script', name), 'utf8')
        .split(/^== /m)
        .slice(1),
    )
    .map((source) => parseScene(source, day));
}
