import { join } from 'node:path';
import type { TaskName } from '../../../../shared/models.ts';
import { moodOf } from '../../../../shared/scores.ts';
import { Cause, type Causes } from '../../../../shared/worth.ts';
import { Events } from '../../../base/events.ts';
import { type Random, seededRandom } from '../../../base/random.ts';
import { splitOf } from '../../../learning/training/split.ts';
import { loadModels } from '../../../stages/active-models.ts';
import { GRADES } from '../../../stages/engagement/grades.ts';
import { decidedPosts } from '../../../storage/decided-posts.ts';
import { LabelStore } from '../../../storage/label-store.ts';
import { PostStore } from '../../../storage/post-store.ts';
import { sampleVerdicts } from '../../../storage/score-queries.ts';
import { openForReading } from '../read-only.ts';
import { copyPosts } from './copies.ts';
import type { JobContext } from './run-job.ts';

const ROWS = 600;
/** The moderator must be this sure, either way. */
const SURE = 0.9;

type Scored = ReturnType<typeof sampleVerdicts>[number];

/** Drawn by the model's probabilities. It is seldom sure of worth, so its likeliest verdicts would push it one way. */
function drawWorthLabel(causes: Causes, random: Random) {
  let left = random();
  const cause = Cause.options.find((each) => (left -= causes[each]) < 0);
  return cause ? { grade: GRADES[cause], cause } : { airable: true };
}

/** What the active model says of some posts, as rows of a file of labels. */
function verdictsOn(rows: Scored[], task: TaskName, home: string): { id: string }[] {
  if (task === 'sentiment') return rows.map(({ id, text, sentiment }) => ({ id, text, sentiment: moodOf(sentiment) }));
  if (task === 'moderation') {
    const sure = rows.filter(({ toxicity }) => Math.max(toxicity, 1 - toxicity) >= SURE);
    return sure.map(({ id, text, toxicity }) => ({ id, text, toxic: toxicity >= SURE }));
  }
  // Not from the stored scores, which have no causes until an upgrade has redone them.
  const { engagement } = loadModels(home);
  const random = seededRandom(1);
  return rows.map(({ id, text }) => ({
    id,
    text,
    ...drawWorthLabel(engagement.predict([{ post: { id, text } }])[0]!.causes, random),
  }));
}

/**
 * A desk's labels are few, and mostly the hard cases. Trained on those alone, a model would forget the easy ones, so
 * it also rehearses its own verdicts on other stored posts. All are training rows: the held-out ones give the figures that
 * the desk quotes, so they must be real labels. Returns how many it added.
 */
export function addRehearsal({ home, data }: JobContext, task: TaskName): number {
  const db = openForReading(home);
  const own = task === 'engagement' ? decidedPosts(db, new PostStore(db, new Events())) : new LabelStore(db).all();
  const labelled = new Set(Array.from<{ key: number }, number>(own, ({ key }) => key));
  const rows = sampleVerdicts(db, 2 * ROWS).filter(({ key, id }) => !labelled.has(key) && splitOf(id) === 'train');
  db.close();
  // Posts with likes need none: training has the active model teach them worth.
  if (task === 'engagement' && labelled.size === 0) return 0;
  const verdicts = verdictsOn(rows, task, home);
  // Named to sort last, since of two rows with one text training keeps the first.
  copyPosts(join(data, task === 'engagement' ? 'worth' : task, 'zz-rehearsal.jsonl'), verdicts.slice(0, ROWS));
  return Math.min(ROWS, verdicts.length);
}
