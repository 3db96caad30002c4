import { z } from 'zod';
import { Mode } from '../air.ts';
import { CREW } from '../roles.ts';
import { isTimeZone } from '../time-zone.ts';
import { query } from './operation.ts';

export const AsRunEntry = z.object({
  id: z.number().int(),
  at: z.iso.datetime(),
  mode: Mode,
  action: z.enum([
    'approve',
    'release',
    'withdraw',
    'take',
    'off',
    'panic',
    'hold',
    'resume',
    'mode',
    'segment',
    'carousel',
    'watch',
    'refer',
    'answer',
  ]),
  by: z.string(),
  postId: z.string(),
  /** SHA-256 of everything that airs with the post. */
  hash: z.string(),
  outputs: z.string(),
  detail: z.string(),
  /** Looked up when the log is read, so both are empty once the post is erased or changed. */
  handle: z.string(),
  text: z.string(),
});
export type AsRunEntry = z.infer<typeof AsRunEntry>;

export const AsRunFilter = z.object({
  search: z.string().max(200).default(''),
  mode: Mode.optional(),
  /** Leaves out the decisions. */
  airOnly: z.boolean().default(false),
  timeZone: z
    .string()
    .max(60)
    .refine(isTimeZone, 'Give a zone such as Europe/London.')
    .optional()
    .describe('The zone of the times and days in `search`.'),
});
export type AsRunFilter = z.infer<typeof AsRunFilter>;

export const asRunContract = {
  'as-run': query({
    summary: 'The as-run log, latest first.',
    input: AsRunFilter.extend({ limit: z.number().int().min(1).max(5000).default(200) }),
    output: z.object({ entries: z.array(AsRunEntry), hasMore: z.boolean() }),
    topics: ['desk'],
    roles: CREW,
  }),
  'as-run/csv': query({
    summary: 'The as-run log, earliest first, as CSV that is safe to open in a spreadsheet.',
    input: AsRunFilter,
    output: z.object({ csv: z.string() }),
    roles: CREW,
  }),
};
