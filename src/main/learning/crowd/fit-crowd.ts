import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import type { Features, WeightsName } from '../../football/weights.ts';
import { fitGoals, readThreads } from './fit-goals.ts';
import { fitRelevance } from './fit-relevance.ts';
import { labelledStreams, readMatches } from './labelled-streams.ts';

/** Fits the weights of relevance and of goals in threads, and gives the files that it wrote. */
export async function fitCrowd(data: string, out: string, seed: number): Promise<string[]> {
  const [matches, threads] = [await readMatches(data), await readThreads(data)];
  if (matches.length === 0 || threads.length === 0)
    throw new InputError(`--data: ${data} needs matches/ and threads/.`);
  const fitted: Record<WeightsName, Features> = {
    relevance: fitRelevance(await labelledStreams(data, matches, seed)),
    goals: fitGoals(threads),
  };
  mkdirSync(out, { recursive: true });
  return Object.entries(fitted).map(([name, weights]) => {
    const path = join(out, `${name}.json`);
    writeFileSync(path, `${JSON.stringify(Object.fromEntries(weights), null, 2)}\n`);
    return path;
  });
}
