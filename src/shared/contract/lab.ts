import { z } from 'zod';
import { DataStudy, Overview } from '../lab-statistics.ts';
import { EngagementComparison, Job, JobRequest, ModelList, ModeratorComparison } from '../lab-training.ts';
import { Edits, Explanation, Fitness, Label, PostFilter, PostRow, SortKey } from '../lab.ts';
import { CREW } from '../roles.ts';
import { Mood } from '../scores.ts';
import { MatchId } from './matches.ts';
import { Nothing, command, query } from './operation.ts';

export const ROWS_A_REQUEST = 250;

const OfMatch = z.object({ matchId: MatchId });
const postId = z.string().min(1);
const Keys = z.object({ keys: z.array(z.number().int()) });
const listId = z.string().describe('From `lab/select`. It names the scores and decisions as they then stood.');
const SomeRows = OfMatch.extend({ keys: Keys.shape.keys.max(ROWS_A_REQUEST), listId: listId.optional() });

const LabelCount = z.object({ train: z.number().int(), validation: z.number().int(), test: z.number().int() });

export const labContract = {
  'lab/explain': query({
    summary: 'Rescore a post without each word, and with each field typical of its match. Edits are never stored.',
    input: OfMatch.extend({ postId: postId.optional(), edits: Edits.default({}) }),
    output: Explanation,
    topics: ['lab'],
    roles: CREW,
  }),
  'lab/overview': query({
    summary: 'How the scores and attention weights of a match are spread, and predicted against real likes.',
    input: OfMatch,
    output: Overview,
    topics: ['lab'],
  }),
  'lab/select': query({
    summary: 'The keys of the posts that pass a filter, in order. `lab/rows` and `lab/export` take them.',
    input: OfMatch.extend({
      filter: PostFilter.default({}),
      sort: SortKey.default('engagement'),
      ascending: z.boolean().default(false),
    }),
    // It has no topics: a list holds still until the analyst asks again.
    output: Keys.extend({ listId }),
  }),
  'lab/list-state': query({
    summary: 'Whether posts, scores, thresholds or decisions have changed since a list was made.',
    input: OfMatch.extend({ listId }),
    output: z.object({ isStale: z.boolean() }),
  }),
  'lab/rows': query({
    summary: 'Posts by key, with their scores and labels. One that has gone is left out.',
    input: SomeRows,
    output: z.object({ rows: z.array(PostRow) }),
    topics: ['lab', 'settings'],
  }),
  'lab/export': query({
    summary: 'Posts by key, as a piece of an export. Only the first piece of a CSV file wants a heading.',
    input: SomeRows.extend({ format: z.enum(['csv', 'jsonl']).default('csv'), heading: z.boolean().default(true) }),
    output: z.object({ text: z.string() }),
  }),
  'lab/data': query({
    summary: 'The distributions, commonest words and correlations of the posts that pass a filter.',
    input: OfMatch.extend({ filter: PostFilter.default({}), popularLikes: z.number().int().min(1).default(500) }),
    output: DataStudy,
    topics: ['lab'],
  }),
  'lab/label': query({
    summary: 'What the desk has said of a post.',
    input: z.object({ postId }),
    output: Label,
    topics: ['lab', 'desk'],
    roles: CREW,
  }),
  'lab/label/set': command({
    summary: 'Say whether a post is fit to air, or what its mood is. Null clears a field. It changes no queue.',
    input: z.object({ postId, fitness: Fitness.nullable().optional(), mood: Mood.nullable().optional() }),
    output: Label,
    roles: ['editor', 'reviewer'],
  }),
  'lab/labels': query({
    summary: 'How many labels each model has, by the side of the split that they fall on.',
    input: Nothing,
    output: z.object({ worth: LabelCount, moderation: LabelCount, sentiment: LabelCount }),
    topics: ['lab', 'desk'],
  }),
  'lab/uncertain': query({
    summary: 'The keys of the unlabelled posts that a model is least sure of.',
    input: OfMatch.extend({ task: z.enum(['moderation', 'sentiment']) }),
    output: Keys,
  }),
  'lab/job': query({
    summary: 'The training or comparison that is running, or else the last one.',
    input: Nothing,
    output: z.object({ job: Job.optional() }),
    topics: ['lab'],
  }),
  'lab/job/start': command({
    summary: 'Train or compare models on stored matches and labels, in a process of its own. It activates nothing.',
    input: JobRequest,
    output: Job,
  }),
  'lab/job/start-with-files': command({
    summary: 'The same, with files or folders of posts and labels too.',
    input: JobRequest.extend({ paths: z.array(z.string()).min(1).max(200) }),
    output: Job,
    local: true,
  }),
  'lab/job/cancel': command({
    summary: 'Stop the running job. It cannot be resumed.',
    input: Nothing,
    output: Nothing,
  }),
  'lab/engagement-models': query({
    summary: 'The last comparison of the five published engagement models.',
    input: Nothing,
    output: z.object({ comparison: EngagementComparison.optional() }),
    topics: ['lab'],
  }),
  'lab/moderators': query({
    summary: 'The last comparison of the moderators since Touchline started, with their mistakes at a threshold.',
    input: z.object({ threshold: z.number().min(0).max(1).default(0.5) }),
    output: z.object({ comparison: ModeratorComparison.optional() }),
    topics: ['lab'],
  }),
  'lab/models': query({
    summary: 'The shipped and trained models.',
    input: Nothing,
    output: ModelList,
    topics: ['lab'],
  }),
  'lab/models/activate': command({
    summary: 'Make some models the active ones. It is refused while the desk is live.',
    input: z.object({
      names: z.array(z.string()).min(1).max(3),
      despiteWarning: z.boolean().default(false).describe('Needed for a moderator that stops fewer unairable posts.'),
    }),
    output: Nothing,
  }),
  'lab/models/roll-back': command({
    summary: 'Return to the models before the last activation. It is refused while the desk is live.',
    input: Nothing,
    output: Nothing,
  }),
  'lab/report': query({
    summary: 'The match report, as one self-contained HTML page.',
    input: OfMatch,
    output: z.object({ html: z.string() }),
  }),
};
