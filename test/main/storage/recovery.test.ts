import { copyFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { backUp } from '../../../src/main/features/upkeep/backing-up.ts';
import { MIGRATIONS, databaseFile } from '../../../src/main/storage/database.ts';
import { openStores } from '../../../src/main/storage/stores.ts';
import { Post, UNDATED } from '../../../src/shared/post.ts';
import { post } from '../../support/core.ts';
import { tempFolder } from '../../support/files.ts';

/** A folder whose backup has the first post, and whose database has both. */
async function backedUp() {
  const stores = openStores(tempFolder());
  stores.posts.add(post(1, 'Before the backup'), false);
  const { path } = await backUp(stores);
  stores.posts.add(post(2, 'After the backup'), false);
  stores.db.close();
  return { home: stores.home, current: databaseFile(stores.home), backup: path };
}

function idsAtNextStart(home) {
  const { db } = openStores(home);
  const ids = db.column('SELECT id FROM posts ORDER BY id');
  db.close();
  return ids;
}

const leftovers = (home) => readdirSync(home, { recursive: true }).filter((name) => /\.part|\.restoring/.test(name));

describe('after a kill', () => {
  it('an unfinished backup is removed', async () => {
    const { home, backup } = await backedUp();
    renameSync(backup, `${backup}.part`);
    writeFileSync(`${backup}.part-journal`, 'pages');
    expect([idsAtNextStart(home), leftovers(home)]).toEqual([['1', '2'], []]);
  });

  it('a restore that had moved the database away is finished', async () => {
    const { home, current, backup } = await backedUp();
    copyFileSync(backup, `${current}.restoring`);
    renameSync(current, backup);
    expect([idsAtNextStart(home), leftovers(home)]).toEqual([['1'], []]);
  });

  it.each(['.restoring', '.restoring.part'])('a restore that had only made its %s file is dropped', async (suffix) => {
    const { home, current, backup } = await backedUp();
    copyFileSync(backup, current + suffix);
    expect([idsAtNextStart(home), leftovers(home)]).toEqual([['1', '2'], []]);
  });
});

it('posts of format 6 lose an impossible date, and keep a field that is past the limits', () => {
  const home = tempFolder();
  const posts = [
    post(1, 'Too early', { createdAt: '1970-01-01T00:00:00.000Z' }),
    post(2, 'Too late', { createdAt: '2099-01-01T00:00:00.000Z' }),
    post(3, 'Long name', { author: { name: 'a'.repeat(2000) } }),
  ];
  const old = new Sqlite(databaseFile(home));
  old.exec(`${MIGRATIONS.slice(0, 6).join(';')}; PRAGMA user_version = 6`);
  const insert = old.prepare('INSERT INTO posts (id, time_ms, has_media, body) VALUES (?, ?, 0, ?)');
  for (const each of posts) insert.run(each.id, Date.parse(each.createdAt), JSON.stringify(each));
  old.exec(`INSERT INTO matches (kind, body, touched_ms) VALUES ('real', '{}', 0);
    INSERT INTO match_posts (match, time_ms, key) SELECT 1, time_ms, key FROM posts`);
  old.close();

  const stores = openStores(home);
  expect(posts.map(({ id }) => Post.parse(stores.posts.byId(id).post))).toEqual([
    { ...posts[0], createdAt: undefined },
    { ...posts[1], createdAt: undefined },
    posts[2],
  ]);
  const times = stores.db.column('SELECT time_ms FROM match_posts ORDER BY key');
  expect(times).toEqual([UNDATED, UNDATED, Date.parse(posts[2].createdAt)]);
  stores.db.close();
});
