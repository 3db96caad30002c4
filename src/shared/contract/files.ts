import { z } from 'zod';
import { TableMapping, TablePreview } from '../table-mapping.ts';
import { Dedicated, MatchId } from './matches.ts';
import { Nothing, command, query } from './operation.ts';

const ImportId = z.number().int().positive();

/** One file, as it was imported. */
export const Import = z.object({
  id: ImportId,
  name: z.string(),
  /** Absent if its posts join the matches of their hours. */
  matchId: MatchId.optional(),
  /** Absent for the posts that were stored before imports were recorded. */
  atMs: z.number().optional(),
  mapping: TableMapping,
  /** False while it runs, and if it was stopped. */
  isWhole: z.boolean(),
  /** Those in the match that was asked about, or else all. */
  posts: z.number().int(),
});
export type Import = z.infer<typeof Import>;

export const ImportSummary = z.object({
  read: z.number().int(),
  /** Posts that were not stored before, in any match. */
  added: z.number().int(),
  duplicates: z.number().int(),
  skipped: z.number().int(),
  cancelled: z.boolean(),
  matchId: MatchId.optional(),
  /** One for each file. */
  importIds: z.array(ImportId),
  /** The matches that gained posts, whether those were new or stored already. */
  matches: z.array(z.object({ id: MatchId, title: z.string(), gained: z.number().int() })),
  /** The files' posts that are in no match. */
  unplaced: z.number().int(),
  /** Earlier imports of the same files, with another time zone, date order or columns. */
  replaced: z.number().int(),
  /** Doubts about the match, the first few skipped records, and anything that the readers had to assume. */
  warnings: z.array(z.string()),
});
export type ImportSummary = z.infer<typeof ImportSummary>;

const ImportRequest = z.object({
  paths: z.array(z.string()).min(1),
  matchId: MatchId.optional(),
  match: z
    .unknown()
    .optional()
    .describe('A match to store first, if the files are good. With `matchId`, it adds what that match lacks.'),
  mapping: TableMapping.optional(),
  dedicated: Dedicated,
});

export const filesContract = {
  import: command({
    summary: 'Store and score the posts in some files. With no match, they join the stored matches of their hours.',
    input: ImportRequest.extend({
      isChecked: z.boolean().optional().describe('You have called `import/check`, so its doubts are not repeated.'),
    }),
    output: ImportSummary,
    local: true,
  }),
  'import/check': command({
    summary: 'Which of the files are mostly about another match or day. It stores nothing.',
    input: ImportRequest,
    output: z.object({ doubts: z.array(z.string()) }),
    local: true,
  }),
  'import/cancel': command({
    summary: 'Stop the running import. What it has read stays, and importing again adds the rest.',
    input: Nothing,
    output: Nothing,
  }),
  'import/preview': query({
    summary: 'How the columns of a table would be read. There is no preview for other files.',
    input: z.object({ path: z.string(), mapping: TableMapping.optional() }),
    output: z.object({ preview: TablePreview.optional() }),
    local: true,
  }),
  imports: query({
    summary: 'The imports that have posts, or posts in one match, latest first.',
    input: z.object({ matchId: MatchId.optional() }),
    output: z.object({ imports: z.array(Import) }),
    topics: ['matches'],
  }),
  'imports/remove': command({
    summary: 'Take back an import. Posts that another import or a source also gave are kept.',
    input: z.object({ importId: ImportId }),
    output: Nothing,
  }),
  unplaced: query({
    summary: 'How many stored posts are in no match, and the times of the first and last.',
    input: Nothing,
    output: z.object({ posts: z.number().int(), firstMs: z.number().optional(), lastMs: z.number().optional() }),
    topics: ['matches'],
  }),
  'unplaced/remove': command({
    summary: 'Remove the posts that are in no match.',
    input: Nothing,
    output: Nothing,
  }),
};
