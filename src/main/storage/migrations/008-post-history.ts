export const postHistory = `
  -- What the feed's edits have replaced, as hashes, so that a late retry is not taken for a new edit.
  CREATE TABLE superseded (
    key INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    hash TEXT NOT NULL,
    PRIMARY KEY (key, hash)
  ) STRICT, WITHOUT ROWID;

  -- A post that is dated before 2002, or over a day ahead, becomes undated.
  CREATE TEMP TABLE misdated AS SELECT key FROM posts WHERE time_ms < 9007199254740991
    AND time_ms NOT BETWEEN unixepoch('2002-01-01') * 1000 AND unixepoch('now', '+1 day') * 1000;
  UPDATE posts SET time_ms = 9007199254740991, body = json_remove(body, '$.createdAt') WHERE key IN misdated;
  UPDATE match_posts SET time_ms = 9007199254740991 WHERE key IN misdated;
  UPDATE matches SET stale = 1 WHERE id IN (SELECT match FROM match_posts WHERE key IN misdated);
  INSERT OR IGNORE INTO unscored SELECT key, 0 FROM misdated;
  DROP TABLE misdated;
`;
