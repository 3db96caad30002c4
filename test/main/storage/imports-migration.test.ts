import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { startCore } from '../../support/core.ts';
import { tempFile } from '../../support/files.ts';

test('the posts of format 6 become an import for each match and one for the rest, which can be removed', async () => {
  const path = tempFile('touchline.sqlite', gunzipSync(readFileSync(join(import.meta.dirname, 'formats/6.sqlite.gz'))));
  const old = new Sqlite(path);
  old.exec("DELETE FROM match_posts WHERE key = (SELECT key FROM posts WHERE id = 'post-3')");
  old.close();
  const { call, services } = await startCore(dirname(path));
  const { imports } = await call('imports', {});
  expect(imports.map(({ matchId, posts }) => [matchId, posts])).toEqual([
    [undefined, 1],
    [1, 2],
  ]);

  await call('imports/remove', { importId: imports[1].id });
  expect([(await call('match', { matchId: 1 })).posts, services.posts.byId('post-1')]).toEqual([0, undefined]);
  expect(await call('unplaced', {})).toMatchObject({ posts: 1 });
});
