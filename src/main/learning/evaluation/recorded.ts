import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { tunedIdOf } from '../../ml/bert/merged-encoder.ts';
import { findEncoder, type RECORDS } from '../../ml/bert/tuned-encoder.ts';
import type { Figure } from './figure.ts';

const Recorded = z.object({
  area: z.string(),
  name: z.string(),
  value: z.number(),
  floor: z.number().optional(),
  lowerIsBetter: z.boolean().optional(),
});

/**
 * The figures that `evaluate --json` once printed into an encoder's folder: `tuning.jsonl` has the frozen and the tuned
 * encoder, and `moderators.jsonl` the three moderators. Measuring them takes many minutes, so the Lab shows these.
 */
export function recordedFigures(source: string, record: (typeof RECORDS)[number]): Figure[] {
  const id = tunedIdOf(source);
  const path = id && join(findEncoder(id).folder, `${record}.jsonl`);
  if (!path || !existsSync(path)) return [];
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => Recorded.parse(JSON.parse(line)));
}
