export const falseHandles = `
  -- Stand-ins for a missing handle were stored as handles. The new version cancels any approval that shows one.
  CREATE TEMP TABLE stand_ins AS SELECT column1 AS handle FROM (VALUES ('undefined'), ('handle.invalid'));
  CREATE TEMP TABLE misnamed AS SELECT key FROM posts
    WHERE body ->> '$.author.handle' IN stand_ins OR body ->> '$.quoted.author.handle' IN stand_ins;
  UPDATE posts SET body = json_remove(body, '$.quoted.author.handle')
    WHERE key IN misnamed AND body ->> '$.quoted.author.handle' IN stand_ins;
  UPDATE posts SET body = json_remove(body, '$.author.handle'),
    author = coalesce(nullif(body ->> '$.author.id', ''), 'name:' || nullif(body ->> '$.author.name', ''))
    WHERE key IN misnamed AND body ->> '$.author.handle' IN stand_ins;
  UPDATE posts SET version = version + 1 WHERE key IN misnamed;
  INSERT OR IGNORE INTO unscored SELECT key, 0 FROM misnamed;
  DROP TABLE misnamed;
  DROP TABLE stand_ins;
`;
