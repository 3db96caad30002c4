export const audience = `
  -- The posts that define a match's topics. Their words are read from the posts, so none outlives its post.
  CREATE TABLE post_topics (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    key INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    topic INTEGER NOT NULL,
    PRIMARY KEY (match, key)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX post_topics_by_post ON post_topics (key);

  -- The whole row is the key, so a file that is imported twice counts once. An event with no post has ''.
  CREATE TABLE audience_log (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    viewer TEXT NOT NULL,
    at_ms INTEGER NOT NULL,
    topic TEXT NOT NULL,
    post TEXT NOT NULL,
    kind TEXT NOT NULL,
    PRIMARY KEY (match, viewer, at_ms, topic, post, kind)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE audience_topics (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    topic TEXT NOT NULL,
    shown INTEGER NOT NULL DEFAULT 0,
    engaged INTEGER NOT NULL DEFAULT 0,
    last_ms INTEGER NOT NULL DEFAULT 0,
    value REAL NOT NULL DEFAULT 1,
    PRIMARY KEY (match, topic)
  ) STRICT, WITHOUT ROWID;

  CREATE TRIGGER audience_event_added AFTER INSERT ON audience_log BEGIN
    INSERT INTO audience_topics (match, topic, shown, engaged, last_ms)
    VALUES (NEW.match, NEW.topic, NEW.kind = 'shown', NEW.kind != 'shown', NEW.at_ms)
    ON CONFLICT DO UPDATE SET
      shown = shown + excluded.shown, engaged = engaged + excluded.engaged, last_ms = max(last_ms, excluded.last_ms);
  END;

  CREATE TABLE audience_models (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    body TEXT NOT NULL
  ) STRICT;
`;
