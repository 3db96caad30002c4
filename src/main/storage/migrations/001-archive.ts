export const archive = `
  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE posts (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL DEFAULT 1,
    time_ms INTEGER NOT NULL,
    author TEXT,
    has_media INTEGER NOT NULL,
    log_likes REAL,
    quoted_id TEXT,
    body TEXT NOT NULL
  ) STRICT;
  CREATE INDEX posts_by_author ON posts (author, time_ms) WHERE author IS NOT NULL;
  CREATE INDEX posts_by_quote ON posts (quoted_id) WHERE quoted_id IS NOT NULL;
  CREATE INDEX posts_with_likes ON posts (author, time_ms, log_likes) WHERE log_likes IS NOT NULL;

  -- Holds the folded words that the product splits itself, emoji included, so the tokenizer only parts at spaces.
  CREATE VIRTUAL TABLE post_words USING fts5 (words, content = '', detail = none, columnsize = 0, tokenize = ascii);
  INSERT INTO post_words (post_words, rank) VALUES ('secure-delete', 1);

  -- All that is kept of a deleted post, so that no reconnect or import can bring it back.
  CREATE TABLE erased_posts (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    hash TEXT,
    erased_ms INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE scores (
    key INTEGER PRIMARY KEY REFERENCES posts ON DELETE CASCADE,
    model TEXT NOT NULL,
    lane TEXT NOT NULL,
    quality_holds INTEGER NOT NULL,
    toxicity REAL NOT NULL,
    hate REAL NOT NULL,
    tier INTEGER NOT NULL,
    sentiment REAL NOT NULL,
    engagement REAL NOT NULL,
    attention_text REAL NOT NULL,
    attention_categorical REAL NOT NULL,
    attention_numerical REAL NOT NULL
  ) STRICT;

  -- The fast lane's work list. Live posts are urgent; imports and rescoring are not.
  CREATE TABLE unscored (key INTEGER PRIMARY KEY REFERENCES posts ON DELETE CASCADE, urgent INTEGER NOT NULL) STRICT;
  CREATE INDEX unscored_urgent ON unscored (key) WHERE urgent;

  CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    -- The kick-off that was found from the posts, which gives way to any other.
    guessed_kickoff TEXT,
    posts INTEGER NOT NULL DEFAULT 0,
    -- When it was created or last gained a post. Retention counts from here, so an old match imported today stays.
    touched_ms INTEGER NOT NULL,
    -- Set while some of its posts have not been judged under the match as it now stands.
    stale INTEGER NOT NULL DEFAULT 0,
    detected_moments TEXT NOT NULL DEFAULT '[]',
    marked_moments TEXT NOT NULL DEFAULT '[]',
    -- The last merged list, by which a moment keeps its id when more reports of it come.
    listed_moments TEXT NOT NULL DEFAULT '[]',
    moment_corrections TEXT NOT NULL DEFAULT '{}',
    learnt_terms TEXT NOT NULL DEFAULT '[]'
  ) STRICT;

  CREATE TABLE match_posts (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    time_ms INTEGER NOT NULL,
    key INTEGER NOT NULL REFERENCES posts ON DELETE CASCADE,
    relevance REAL,
    evidence TEXT,
    side TEXT,
    copy_group INTEGER,
    reaction REAL,
    PRIMARY KEY (match, time_ms, key)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX match_posts_by_post ON match_posts (key);

  CREATE TRIGGER match_post_removed AFTER DELETE ON match_posts
  BEGIN UPDATE matches SET posts = posts - 1 WHERE id = OLD.match; END;
`;
