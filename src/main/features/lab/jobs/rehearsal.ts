import { join } from 'node:path';
import { moodOf } from '../../../../shared/scores.ts';
import { splitOf } from '../../../learning/training/split.ts';
import { LabelStore } from '../../../storage/label-store.ts';
import { sampleVerdicts } from '../../../storage/score-queries.ts';
import { openForReading } from '../read-only.ts';
import { copyPosts } from './copies.ts';
import type { JobContext } from './run-job.ts';

const ROWS = 600;
/** The moderator must be this sure, either way. */
const SURE = 0.9;

/**
 * A desk's labels are few, and mostly the hard cases. Trained on those alone, a model would forget the easy ones, so
 * it also rehearses its own verdicts on other stored posts. All are training rows: the held-out ones give the figures that
 * the desk quotes, so they must be real labels. Returns how many it added.
 */
export function addRehearsal({ home, data }: JobContext, task: 'moderation' | 'sentiment'): number {
  const db = openForReading(home);
  const labelled = new Set(new LabelStore(db).all().map(({ key }) => key));
  const rows = sampleVerdicts(db, 2 * ROWS).filter(({ key, id }) => !labelled.has(key) && splitOf(id) === 'train');
  db.close();
  const sure = rows.filter(({ toxicity }) => Math.max(toxicity, 1 - toxicity) >= SURE);
  const verdicts =
    task === 'moderation'
      ? sure.map(({ id, text, toxicity }) => ({ id, text, toxic: toxicity >= SURE }))
      : rows.map(({ id, text, sentiment }) => ({ id, text, sentiment: moodOf(sentiment) }));
  // Named to sort last, since of two rows with one text training keeps the first.
  copyPosts(join(data, task, 'zz-rehearsal.jsonl'), verdicts.slice(0, ROWS));
  return Math.min(ROWS, verdicts.length);
}
