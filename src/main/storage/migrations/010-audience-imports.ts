export const audienceImports = `
  CREATE TABLE audience_imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    name TEXT NOT NULL,
    imported_ms INTEGER NOT NULL,
    events INTEGER NOT NULL,
    from_ms INTEGER NOT NULL,
    to_ms INTEGER NOT NULL
  ) STRICT;

  -- The imports that hold an event, as JSON. 0 stands for the feed, rows sent over HTTP and older imports.
  ALTER TABLE audience_log ADD COLUMN sources TEXT NOT NULL DEFAULT '[0]';

  -- The topic that a log with topics of its own gives each post.
  CREATE TABLE audience_post_labels (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    post TEXT NOT NULL,
    source INTEGER NOT NULL,
    topic TEXT NOT NULL,
    PRIMARY KEY (match, post, source)
  ) STRICT, WITHOUT ROWID;
  INSERT OR IGNORE INTO audience_post_labels
  SELECT match, post, 0, topic FROM audience_log WHERE post != '' AND topic NOT GLOB '#[0-9]*';
`;
