export const imports = `
  -- One file, read in one way. With no match, its posts join the matches of their hours.
  CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    match INTEGER REFERENCES matches ON DELETE CASCADE,
    at_ms INTEGER,
    fingerprint TEXT,
    mapping TEXT NOT NULL DEFAULT '{}',
    is_whole INTEGER NOT NULL DEFAULT 1
  ) STRICT;

  -- Two files may give one post different times, so each one's is kept for when the other is removed.
  CREATE TABLE import_posts (
    import INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    key INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    time_ms INTEGER NOT NULL,
    PRIMARY KEY (import, key)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX import_posts_by_post ON import_posts (key);

  -- A post that a source or a replay brought stays in its match, whichever imports are removed.
  ALTER TABLE match_posts ADD COLUMN is_live INTEGER NOT NULL DEFAULT 0;
  UPDATE match_posts SET is_live = 1 WHERE match IN (SELECT id FROM matches WHERE kind != 'real');

  -- Where earlier posts came from is not known. Each match's become one import, and so do those in no match.
  INSERT INTO imports (name, match)
    SELECT 'Posts from before the upgrade', id FROM matches WHERE kind = 'real' AND posts > 0;
  INSERT INTO import_posts SELECT id, key, time_ms FROM imports JOIN match_posts USING (match);
  INSERT INTO imports (name) SELECT 'Posts in no match from before the upgrade'
    WHERE EXISTS (SELECT 1 FROM posts WHERE key NOT IN (SELECT key FROM match_posts));
  INSERT INTO import_posts SELECT (SELECT id FROM imports WHERE match IS NULL), key, time_ms FROM posts
    WHERE key NOT IN (SELECT key FROM match_posts);
`;
