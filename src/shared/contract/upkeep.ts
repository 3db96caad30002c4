import { z } from 'zod';
import { CREW } from '../roles.ts';
import { MatchId, StoredMatch } from './matches.ts';
import { Nothing, command, query } from './operation.ts';
import { Decision } from './queues.ts';
import { Settings } from './settings.ts';

export const Backup = z.object({ path: z.string(), atMs: z.number(), bytes: z.number() });
export type Backup = z.infer<typeof Backup>;

export const UNDO_DELETE_MS = 30_000;

export const PendingDeletion = z.object({
  matchId: MatchId,
  atMs: z.number(),
  /** Why the match was not deleted when its time came. */
  refusal: z.string().optional(),
});
export type PendingDeletion = z.infer<typeof PendingDeletion>;

const OfMatch = z.object({ matchId: MatchId });

export const TokenName = z.enum(['desk', 'output', 'posts']);
export type TokenName = z.infer<typeof TokenName>;

export const upkeepContract = {
  backups: query({
    summary: 'The backups in the data folder, latest first.',
    input: Nothing,
    output: z.object({ backups: z.array(Backup), isRestoring: z.boolean() }),
    topics: ['settings'],
  }),
  'backups/create': command({ summary: 'Back up the database, while work goes on.', input: Nothing, output: Backup }),
  'backups/restore': command({
    summary: 'Restart on one of the listed backups. The present database becomes a backup in turn.',
    input: Backup.pick({ path: true }),
    output: Nothing,
  }),
  'matches/decisions': query({
    summary: "How many of the desk's decisions, live or in rehearsal, would go with a match.",
    input: OfMatch,
    output: z.record(Decision, z.number().int()),
    topics: ['desk'],
  }),
  'matches/delete-soon': command({
    summary: 'Delete a match in 30 seconds, or when Touchline closes if that is sooner.',
    input: OfMatch,
    output: Nothing,
  }),
  'matches/undo-delete': command({
    summary: 'Keep a match that is about to be deleted.',
    input: OfMatch,
    output: Nothing,
  }),
  'matches/deleting': query({
    summary: 'The matches that are about to be deleted.',
    input: Nothing,
    output: z.object({ deletions: z.array(PendingDeletion) }),
    topics: ['matches'],
    roles: CREW,
  }),
  'matches/expired': query({
    summary: 'The matches that a value of the `keepDays` setting would remove.',
    input: Settings.pick({ keepDays: true }),
    output: z.object({ matches: z.array(StoredMatch) }),
    topics: ['matches'],
  }),
  'tokens/rotate': command({
    summary: 'Replace a token. Whatever uses the old one is cut off at once.',
    input: z.object({ which: TokenName }),
    output: z.object({ token: z.string() }),
  }),
};
