export const worth = `
  -- Scores made before there was worth have no explanation, until the new model has redone them.
  ALTER TABLE scores ADD COLUMN worth REAL NOT NULL DEFAULT 0;
  ALTER TABLE scores ADD COLUMN explanation BLOB;
`;
