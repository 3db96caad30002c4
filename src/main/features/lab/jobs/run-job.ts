import { mkdirSync, symlinkSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import type { EngagementComparison, JobRequest, Stops } from '../../../../shared/lab-training.ts';
import type { TermChanges, Thresholds } from '../../../../shared/scores.ts';
import { InputError } from '../../../base/errors.ts';
import { cacheFolder } from '../../../base/paths.ts';
import type { Report } from '../../../base/work-process.ts';
import { EncoderPool } from '../../../ml/encoder/encoder-pool.ts';
import type { Encoder } from '../../../ml/encoder/encoder.ts';
import { encoderEnvironment } from '../../../ml/encoder/environment.ts';
import { compareEngagementModels } from './engagement-models.ts';
import { addGivenFiles } from './given-files.ts';
import { gatherData } from './job-data.ts';
import { type Moderated, runModerators } from './moderators.ts';
import { train } from './train.ts';

export interface JobOrder extends JobRequest {
  paths: string[];
  home: string;
  /** Everything made from stored posts goes here, and the core removes it afterwards. */
  folder: string;
  thresholds: Thresholds;
  terms: TermChanges;
}

export interface JobResult {
  notes: string[];
  models?: string[];
  stops?: Record<string, Stops[]>;
  engagement?: EngagementComparison;
  moderated?: Moderated;
}

export interface JobContext extends JobOrder {
  /** The folder of posts and labels, laid out as `train --data` takes it. */
  data: string;
  report: Report;
  /** It lasts as long as the job's process. */
  openEncoder(source: string): Promise<Encoder>;
}

const JOBS = { train, tune: train, 'engagement-models': compareEngagementModels, moderators: runModerators };

export async function runJob(order: JobOrder, report: Report): Promise<JobResult> {
  // Run at low priority, so that the desk stays responsive. The encoder's processes inherit it.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  if (order.labels || order.matchIds.length > 0) keepEmbeddingsIn(order.folder);
  report('Gathering the data');
  const data = gatherData(order);
  const notes = await addGivenFiles(order.paths, data, order.kind);
  const result = await JOBS[order.kind]({ ...order, data, report, openEncoder });
  return { ...result, notes: [...notes, ...result.notes] };
}

/** Training caches embeddings on disk, and those of stored posts must not outlive the job. Downloads stay shared. */
function keepEmbeddingsIn(folder: string) {
  const [downloads, cache] = [join(cacheFolder(), 'encoders'), join(folder, 'cache')];
  for (const path of [downloads, cache]) mkdirSync(path, { recursive: true });
  symlinkSync(downloads, join(cache, 'encoders'), 'junction');
  process.env.TOUCHLINE_CACHE = cache;
  // The job's empty cache has no result of a GPU trial, and the job must not run a new one.
  process.env.TOUCHLINE_PROVIDER ||= 'cpu';
}

async function openEncoder(source: string) {
  const pool = new EncoderPool({ source, ...encoderEnvironment() });
  await pool.available;
  if (pool.status.state === 'unavailable') throw new InputError(pool.status.reason);
  return pool;
}
