export const mediaRecords = `
  -- A track record is read from the index alone, since an author's posts lie scattered through the table.
  DROP INDEX posts_with_likes;
  CREATE INDEX posts_with_likes ON posts (author, time_ms, log_likes, has_media) WHERE log_likes IS NOT NULL;
`;
