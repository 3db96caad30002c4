import { constants, cpSync, mkdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Events } from '../../../base/events.ts';
import { LabelStore } from '../../../storage/label-store.ts';
import { MatchStore } from '../../../storage/match-store.ts';
import { PostStore } from '../../../storage/post-store.ts';
import { openForReading } from '../read-only.ts';
import { copyPosts } from './copies.ts';
import type { JobOrder } from './run-job.ts';

/** The name that the desk's own labels go by, in files and in figures. */
export const OWN_LABELS = 'your-labels';

/** Lays the chosen matches, labels and files out in one folder, as `train --data` takes it. */
export function gatherData({ home, folder, matchIds, labels, paths }: JobOrder): string {
  const data = join(folder, 'data');
  mkdirSync(join(data, 'matches'), { recursive: true });
  for (const [index, path] of paths.entries()) {
    // A folder keeps its own layout. Files may share a name, so each gets a folder.
    const isLaidOut = ['engagement', 'matches'].some(
      (name) => statSync(path).isDirectory() && statSync(join(path, name), { throwIfNoEntry: false }),
    );
    const target = isLaidOut ? data : join(data, 'matches', String(index), basename(path));
    cpSync(path, target, { recursive: true, dereference: true, mode: constants.COPYFILE_FICLONE });
  }

  const db = openForReading(home);
  const [posts, matches] = [new PostStore(db, new Events()), new MatchStore(db, new Events())];
  for (const id of new Set(matchIds)) {
    const stored = matches.places(id).map(({ key }) => posts.byKey(key)?.post);
    copyPosts(
      join(data, 'matches', `stored-match-${id}.jsonl`),
      stored.filter((post) => post !== undefined),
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
  db.close();
  return data;
}
