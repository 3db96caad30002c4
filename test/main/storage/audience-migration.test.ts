import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { LogStore } from '../../../src/main/features/audience/log/log-store.ts';
import { Database, MIGRATIONS, databaseFile } from '../../../src/main/storage/database.ts';
import { tempFolder } from '../../support/files.ts';

test('a log of format 6 keeps its own topics, and its events outlast the removal of a later import', async () => {
  const path = databaseFile(tempFolder());
  new Sqlite(path)
    .exec(
      `${MIGRATIONS.slice(0, 6).join(';')}; PRAGMA user_version = 6;
      INSERT INTO matches (touched_ms, kind, body) VALUES (0, 'real', '{}');
      INSERT INTO audience_log VALUES (1, 'ann', 5, 'Saves', 'p1', 'like'), (1, 'ann', 6, '#2', 'p2', 'like')`,
    )
    .close();
  const db = new Database(path);
  const store = new LogStore(db);
  const old = store.eventsOf(1, 'ann');
  expect(db.all('SELECT post, topic FROM audience_post_labels')).toEqual([{ post: 'p1', topic: 'Saves' }]);
  expect(store.add(1, [...old, { ...old[0], atMs: 7 }], 1)).toBe(1);
  await store.removeSource(1, 1);
  expect(store.eventsOf(1, 'ann')).toEqual(old);
  db.close();
});
