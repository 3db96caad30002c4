export const sensitiveHold = `
  -- 512 is the bit of the hold "sensitive".
  UPDATE scores SET quality_holds = quality_holds | 512 WHERE key IN (SELECT key FROM posts WHERE body ->> 'sensitive');
`;
