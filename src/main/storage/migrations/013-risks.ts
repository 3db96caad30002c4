export const risks = `
  -- JSON, or NULL where there are none. Earlier scores have none until the new models have redone them.
  ALTER TABLE scores ADD COLUMN risks TEXT;
`;
