export const bestScores = `
  -- A very large match finds its first cards here, and not in the far larger table.
  CREATE INDEX scores_not_held ON scores (key, worth, engagement) WHERE quality_holds = 0;
`;
