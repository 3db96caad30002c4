import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { decodeHTMLStrict } from 'entities';
import { z } from 'zod';
import { Mood } from '../../../shared/scores.ts';
import { InputError, messageOf } from '../../base/errors.ts';

const LABEL_FILE = /\.(jsonl|ndjson|csv)(\.gz)?$/i;

export const Flag = z.union([z.boolean(), z.literal([0, 1]).transform(Boolean), z.stringbool()]);
export const Labelled = z.object({ text: z.string(), id: z.coerce.string().optional() });
export type Labelled = z.infer<typeof Labelled>;

export const ToxicityRow = Labelled.extend({ toxic: Flag, kind: z.string().optional() });
export type ToxicityRow = z.infer<typeof ToxicityRow>;

export const SentimentRow = Labelled.extend({ sentiment: z.string().toLowerCase().pipe(Mood) });
export type SentimentRow = z.infer<typeof SentimentRow>;

/** "football" for moderation/football.train.jsonl.gz. */
export const sourceOf = (path: string) => basename(path).split('.')[0]!;

/** The JSON Lines and CSV files at or under a path. */
function labelFiles(data: string): string[] {
  const names = statSync(data).isDirectory() ? readdirSync(data, { recursive: true, encoding: 'utf8' }) : [''];
  const paths = names.map((name) => join(data, name)).sort();
  return paths.filter((path) => LABEL_FILE.test(path));
}

export const isTestFile = (path: string) => basename(path).includes('.test.');

export const trainingFiles = (data: string) => labelFiles(data).filter((path) => !isTestFile(path));
export const testFiles = (data: string) => labelFiles(data).filter(isTestFile);

/**
 * The rows that have the field `label`, each with the key that splits go by. Those that do not fit the schema are
 * counted as skipped.
 */
export async function readLabels<Row extends Labelled>(path: string, label: string, schema: z.ZodType<Row>) {
  const rows: (Row & { key: string })[] = [];
  let skipped = 0;
  for (const record of await recordsWith(label, path)) {
    const { data, success } = schema.safeParse(record);
    if (success) rows.push({ ...data, text: decodeHTMLStrict(data.text), key: data.id || data.text });
    else skipped++;
  }
  return { rows, skipped };
}

async function recordsWith(label: string, path: string): Promise<unknown[]> {
  const bytes = readBytes(path);
  if (!bytes.includes(label)) return [];
  const text = new TextDecoder().decode(bytes);
  if (/\.csv(\.gz)?$/i.test(path)) {
    const { default: papa } = await import('papaparse');
    return papa.parse<Record<string, string>>(text, { header: true }).data.filter((row) => row[label]);
  }
  const field = new RegExp(`(?<!\\\\)"${label}"\\s*:`);
  return text.split('\n').flatMap((line) => (field.test(line) ? [parseOrUndefined(line)] : []));
}

function readBytes(path: string): Buffer {
  try {
    return /\.gz$/i.test(path) ? gunzipSync(readFileSync(path)) : readFileSync(path);
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
}

function parseOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
