export const deskKeys = `
  -- Rehearsal and live each keep their own marks.
  UPDATE marks SET name = (body ->> 'mode') || '/' || name;

  -- An author with only a name is known by it.
  UPDATE posts SET author = 'name:' || (body ->> '$.author.name') WHERE author IS NULL AND body ->> '$.author.name' != '';
`;
