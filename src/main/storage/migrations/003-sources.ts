export const sources = `
  -- Streamed posts whose like counts are still to be fetched.
  CREATE TABLE awaited_likes (
    key INTEGER PRIMARY KEY REFERENCES posts ON DELETE CASCADE,
    network TEXT NOT NULL,
    due_ms INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX awaited_likes_by_time ON awaited_likes (network, due_ms);

  -- X bills a post or a user once in a UTC day.
  CREATE TABLE x_reads (day TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (day, id)) STRICT, WITHOUT ROWID;

  -- Posts from Jetstream that wait for their author's profile, their pictures and their labels.
  CREATE TABLE bluesky_waiting (
    uri TEXT PRIMARY KEY,
    did TEXT NOT NULL,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    record TEXT NOT NULL,
    seen_ms INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    due_ms INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX bluesky_waiting_by_author ON bluesky_waiting (did);
  CREATE INDEX bluesky_waiting_by_time ON bluesky_waiting (due_ms);
`;
