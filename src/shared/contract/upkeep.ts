import { z } from 'zod';
import { Nothing, command, query } from './operation.ts';

export const Backup = z.object({ path: z.string(), atMs: z.number(), bytes: z.number() });
export type Backup = z.infer<typeof Backup>;

export const TokenName = z.enum(['desk', 'output', 'posts']);
export type TokenName = z.infer<typeof TokenName>;

export const upkeepContract = {
  backups: query({
    summary: 'The backups in the data folder, latest first.',
    input: Nothing,
    output: z.object({ backups: z.array(Backup) }),
    topics: ['settings'],
  }),
  'backups/create': command({ summary: 'Back up the database, while work goes on.', input: Nothing, output: Backup }),
  'tokens/rotate': command({
    summary: 'Replace a token. Whatever uses the old one is cut off at once.',
    input: z.object({ which: TokenName }),
    output: z.object({ token: z.string() }),
  }),
};
