import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { MIGRATIONS } from '../../../src/main/storage/database.ts';
import { falseHandles } from '../../../src/main/storage/migrations/014-false-handles.ts';
import { openStores } from '../../../src/main/storage/stores.ts';
import { authorKey } from '../../../src/shared/post.ts';
import { tempFolder } from '../../support/files.ts';

test('stored posts lose the stand-ins for a missing handle, and nothing else', () => {
  const db = new Sqlite(':memory:');
  onTestFinished(() => void db.close());
  db.exec(MIGRATIONS.slice(0, MIGRATIONS.indexOf(falseHandles)).join(';'));
  const withHandles = (x?, bluesky?) => [
    { author: { handle: x } },
    { author: { handle: x, name: 'Pat' } },
    { author: { handle: bluesky, id: 'did:plc:a' } },
    { author: { handle: 'sam' }, quoted: { author: { handle: bluesky, name: 'Jo' } } },
    { author: { handle: 'undefined_fc' } },
  ];
  const insert = db.prepare('INSERT INTO posts (id, time_ms, author, has_media, body) VALUES (?, 0, ?, 0, ?)');
  for (const [id, post] of withHandles('undefined', 'handle.invalid').entries())
    insert.run(String(id), authorKey(post), JSON.stringify(post));

  db.exec(falseHandles);
  expect(db.prepare('SELECT body, author, version FROM posts ORDER BY id').raw().all()).toEqual(
    withHandles().map((post, id) => [JSON.stringify(post), authorKey(post) ?? null, id < 4 ? 2 : 1]),
  );
});

test('such a post, whose handle is in the search index, can still be edited and erased', () => {
  const { db, posts } = openStores(tempFolder());
  onTestFinished(() => db.close());
  posts.add({ id: '1', text: 'A fine goal', author: { handle: 'handle.invalid' } }, false);
  db.sqlite.exec(falseHandles);
  const found = () =>
    ['goal', 'save'].filter((word) => db.get('SELECT 1 FROM post_words WHERE post_words MATCH ?', word));

  posts.revise({ ...posts.byId('1').post, text: 'A fine save' });
  expect(found()).toEqual(['save']);
  posts.erase(['1']);
  expect([found(), db.column('PRAGMA integrity_check')]).toEqual([[], ['ok']]);
});
