export const desk = `
  -- An approval holds the words that were reviewed, so it goes when its post does.
  CREATE TABLE rundown (
    id INTEGER PRIMARY KEY,
    post_key INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    position INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX rundown_by_post ON rundown (post_key);

  -- Rejections and releases, and blocks. Neither holds a post's words.
  CREATE TABLE marks (name TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE blocks (name TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE pictures (
    id TEXT PRIMARY KEY,
    post_key INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    url TEXT NOT NULL,
    type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    UNIQUE (post_key, url)
  ) STRICT;

  CREATE TABLE as_run (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at_ms INTEGER NOT NULL,
    mode TEXT NOT NULL,
    action TEXT NOT NULL,
    who TEXT NOT NULL,
    post_id TEXT NOT NULL,
    hash TEXT NOT NULL,
    tier INTEGER NOT NULL,
    outputs TEXT NOT NULL,
    detail TEXT NOT NULL
  ) STRICT;
  CREATE INDEX as_run_language ON as_run (at_ms) WHERE action = 'take' AND tier > 0;
  CREATE TRIGGER as_run_unchanged BEFORE UPDATE ON as_run
  BEGIN SELECT raise(ABORT, 'the as-run log is append-only'); END;
  CREATE TRIGGER as_run_kept BEFORE DELETE ON as_run
  BEGIN SELECT raise(ABORT, 'the as-run log is append-only'); END;
`;
