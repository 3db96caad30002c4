import { z } from 'zod';
import { CREW } from '../roles.ts';
import { DeskView, OfPost, SegmentId, act, version } from './desk.ts';
import { Nothing, command, query } from './operation.ts';
import { Decision, Queue, QueueRequest } from './queues.ts';

export const LONGEST_SEGMENT_NAME = 24;
export const MOST_SLIDES = 30;
export const SLIDE_SECONDS = { least: 4, usual: 8, most: 120 };

export const WatchKind = z.enum(['player', 'pundit', 'friend']);
export type WatchKind = z.infer<typeof WatchKind>;

const name = z.string().trim().min(1, 'Give it a name.').max(LONGEST_SEGMENT_NAME);
const handle = z
  .string()
  .trim()
  .regex(/^@?[^\s@/][^\s/]{0,99}$/, 'Give a handle, such as @name.');
const OfSegment = z.object({ segmentId: SegmentId });

export const segmentsContract = {
  'desk/segment/add': act('Add a named rundown, to prepare for later.', z.object({ name }), ['editor']),
  'desk/segment/rename': act('Rename a segment.', OfSegment.extend({ name }), ['editor']),
  'desk/segment/remove': act('Remove a segment that is not current, with its approvals.', OfSegment, ['editor']),
  'desk/segment/start': act(
    'Make a segment current. What was prepared for it starts to age, and is checked at its source and against the score.',
    OfSegment,
    ['editor', 'operator'],
  ),
  'desk/segment/send': act(
    'Send an item to the end of another segment.',
    OfSegment.extend({ itemId: z.number().int() }),
    ['editor'],
  ),
  'desk/segment/fill': command({
    summary:
      'Approve several posts as one act. Each is checked as `desk/approve` checks it, and `refused` lists any left out.',
    input: z.object({
      segmentId: SegmentId.optional().describe('The segment that they are for, if not the current one.'),
      posts: z
        .array(OfPost.extend({ version, seen: Decision.optional() }))
        .min(1)
        .max(MOST_SLIDES),
    }),
    output: DeskView.extend({ refused: z.array(z.object({ postId: z.string(), why: z.string() })) }),
    roles: ['editor'],
  }),
  'desk/carousel': act(
    'Put a fixed list of items of the current rundown in preview. One take plays them in turn, and whatever clears the air stops it.',
    z.object({
      itemIds: z.array(z.number().int()).min(2, 'A carousel needs two posts or more.').max(MOST_SLIDES),
      seconds: z
        .number()
        .int()
        .min(SLIDE_SECONDS.least)
        .max(SLIDE_SECONDS.most)
        .default(SLIDE_SECONDS.usual)
        .describe('For each post. One that takes longer to read stays longer.'),
      loop: z.boolean().default(false),
    }),
    ['editor', 'operator'],
  ),
  'watch-list': query({
    summary: 'The players, pundits and friends of the show that the desk watches.',
    input: Nothing,
    output: z.object({ accounts: z.array(z.object({ handle: z.string(), kind: WatchKind })) }),
    topics: ['desk'],
    roles: CREW,
  }),
  'watch-list/posts': query({
    summary:
      "The watched accounts' posts in a match, latest first. Held ones are listed with their holds, and rejected ones are not.",
    input: QueueRequest.omit({ view: true, reason: true, risk: true, stage: true, similarTo: true }),
    output: Queue,
    topics: ['posts', 'settings', 'moments', 'desk'],
    roles: CREW,
  }),
  'watch-list/add': act(
    'Put accounts on the watch list, or change their kind. It lifts no hold.',
    z.object({ handles: z.array(handle).min(1).max(100), kind: WatchKind }),
    ['editor'],
  ),
  'watch-list/remove': act('Take an account off the watch list.', z.object({ handle }), ['editor']),
};
