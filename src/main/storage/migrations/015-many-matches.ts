export const manyMatches = `
  -- A source follows a list of matches, and keeps its place in each.
  CREATE TEMP TABLE assigned AS SELECT each.key AS source, each.value AS assignment
    FROM settings, json_each(settings.value) AS each WHERE name = 'source-assignments' AND each.type = 'object';
  CREATE TEMP TABLE places AS SELECT column2 AS place, assignment ->> 'matchId' AS match
    FROM (VALUES ('matchData', 'match-data'), ('youtube', 'youtube-place')) JOIN assigned ON source = column1;
  DELETE FROM settings WHERE name IN ('match-data', 'youtube-place') AND name NOT IN (SELECT place FROM places);
  UPDATE settings SET value = json_object('byMatch', json_object(CAST(match AS TEXT), json(value)))
    FROM places WHERE name = place;
  UPDATE settings SET value = (SELECT json_group_object(source, json_array(json(assignment))) FROM assigned)
    WHERE name = 'source-assignments';
  DROP TABLE places;
  DROP TABLE assigned;

  -- A post from Jetstream waits once for each match that wants it.
  CREATE TABLE waiting (
    uri TEXT NOT NULL,
    did TEXT NOT NULL,
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    record TEXT NOT NULL,
    seen_ms INTEGER NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    due_ms INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (uri, match)
  ) STRICT;
  INSERT INTO waiting SELECT * FROM bluesky_waiting ORDER BY rowid;
  DROP TABLE bluesky_waiting;
  ALTER TABLE waiting RENAME TO bluesky_waiting;
  CREATE INDEX bluesky_waiting_by_author ON bluesky_waiting (did);
  CREATE INDEX bluesky_waiting_by_time ON bluesky_waiting (due_ms);
`;
