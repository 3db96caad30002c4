import { readFileSync } from 'node:fs';
import { resourcePath } from '../../base/paths.ts';

/** The lines under each `[heading]` of a file in resources/, without its comments. */
export function readSections(...path: string[]): Map<string, string[]> {
  const sections = new Map<string, string[]>();
  let lines: string[] = [];
  for (const line of readFileSync(resourcePath(...path), 'utf8').split(/\r?\n/)) {
    const heading = /^\[(.+)\]$/.exec(line)?.[1];
    if (heading) sections.set(heading, (lines = sections.get(heading) ?? []));
    else if (line && !/^#( |$)/.test(line)) lines.push(line);
  }
  return sections;
}

/** The comma-separated entries under each heading. */
export function readWordLists(...path: string[]): Map<string, string[]> {
  return new Map([...readSections(...path)].map(([name, lines]) => [name, lines.flatMap((line) => line.split(', '))]));
}
