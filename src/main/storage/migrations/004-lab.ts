export const lab = `
-- A label holds none of the post's words, goes when the post does, and speaks only of the version that was read.
CREATE TABLE labels (
  key INTEGER PRIMARY KEY REFERENCES posts ON DELETE CASCADE,
  version INTEGER NOT NULL,
  fitness TEXT,
  mood TEXT
) STRICT;
`;
