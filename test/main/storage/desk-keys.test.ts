import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { MIGRATIONS } from '../../../src/main/storage/database.ts';
import { deskKeys } from '../../../src/main/storage/migrations/009-desk-keys.ts';
import { authorKey } from '../../../src/shared/post.ts';

test('stored authors with only a name, and stored marks, get the keys that new ones have', () => {
  const db = new Sqlite(':memory:');
  onTestFinished(() => void db.close());
  db.exec(MIGRATIONS.slice(0, MIGRATIONS.indexOf(deskKeys)).join(';'));
  const posts = [
    { author: { name: 'Émile' } },
    { author: { name: 'Pat', handle: 'pat' } },
    { author: { name: '' } },
    {},
  ];
  const insert = db.prepare('INSERT INTO posts (id, time_ms, author, has_media, body) VALUES (?, 0, ?, 0, ?)');
  for (const [id, post] of posts.entries())
    insert.run(String(id), post.author?.handle ? '@pat' : null, JSON.stringify(post));
  db.exec(`INSERT INTO marks VALUES ('1/a', '{"mode":"live"}')`);

  db.exec(deskKeys);
  expect(db.prepare('SELECT author FROM posts ORDER BY id').pluck().all()).toEqual(
    posts.map((post) => authorKey(post) ?? null),
  );
  expect(db.prepare('SELECT name FROM marks').pluck().all()).toEqual(['live/1/a']);
});
