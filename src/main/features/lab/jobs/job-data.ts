import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Events } from '../../../base/events.ts';
import { decidedPosts } from '../../../storage/decided-posts.ts';
import { LabelStore } from '../../../storage/label-store.ts';
import { MatchStore } from '../../../storage/match-store.ts';
import { PostStore } from '../../../storage/post-store.ts';
import { openForReading } from '../read-only.ts';
import { copyPosts } from './copies.ts';
import type { JobOrder } from './run-job.ts';

/** The name that the desk's own labels go by, in files and in figures. */
export const OWN_LABELS = 'your-labels';

/** Lays the chosen matches and the desk's labels out in one folder, as `train --data` takes it. */
export function gatherData({ home, folder, matchIds, labels }: JobOrder): string {
  const data = join(folder, 'data');
  mkdirSync(join(data, 'matches'), { recursive: true });
  const db = openForReading(home);
  const [posts, matches] = [new PostStore(db, new Events()), new MatchStore(db, new Events())];
  const decided = labels ? [...decidedPosts(db, posts)] : [];
  // Leave decided posts out of the match's file, where the old model would label them against the editor.
  const decidedKeys = new Set(decided.map(({ key }) => key));
  for (const id of new Set(matchIds)) {
    const stored = matches.places(id).map(({ key }) => (decidedKeys.has(key) ? undefined : posts.byKey(key)?.post));
    copyPosts(
      join(data, 'matches', `stored-match-${id}.jsonl`),
      // The demo's likes are invented.
      stored.filter((post) => post !== undefined).filter(({ network }) => network !== 'sample'),
    );
  }
  const labelled = (labels ? [...new LabelStore(db).all()] : []).flatMap(({ key, ...label }) => {
    const text = posts.byKey(key)?.post.text;
    return text === undefined ? [] : { ...label, text };
  });
  copyPosts(
    join(data, 'moderation', `${OWN_LABELS}.jsonl`),
    labelled.flatMap(({ id, text, fitness }) =>
      fitness ? { id, text, toxic: fitness !== 'clean', kind: fitness } : [],
    ),
  );
  copyPosts(
    join(data, 'sentiment', `${OWN_LABELS}.jsonl`),
    labelled.flatMap(({ id, text, mood }) => (mood ? { id, text, sentiment: mood } : [])),
  );
  const labelOf = new LabelStore(db).reader();
  copyPosts(
    join(data, 'worth', `${OWN_LABELS}.jsonl`),
    decided.map(({ key, post: { id, text }, airable }) => {
      const { fitness = 'clean' } = labelOf(key);
      return airable || fitness === 'clean' ? { id, text, airable } : { id, text, grade: 0, cause: 'unfit' };
    }),
  );
  db.close();
  return data;
}
