import { z } from 'zod';
import { Graphic, Look, Mode, Template } from '../air.ts';
import { CREW, EVERYONE, type Roles } from '../roles.ts';
import { asRunContract } from './as-run.ts';
import { MatchId } from './matches.ts';
import { Nothing, command, query } from './operation.ts';
import { Decision } from './queues.ts';

/** Ends each refusal that a release would answer. */
export const RELEASE_FIRST = 'Release it first.';
/** Ends the refusal of a release that needs a `reason`. */
export const GIVE_REASON = 'Give a reason to release it.';
export const LONGEST_REASON = 200;

const Stamp = z.object({ by: z.string(), atMs: z.number() });

/** The rundown that every desk has, and that cannot be renamed or removed. */
export const MAIN_SEGMENT = { id: 0, name: 'Main' };
export const SegmentId = z.number().int().min(0);

export const RundownItem = z.object({
  id: z.number().int(),
  segmentId: SegmentId,
  matchId: MatchId,
  /** Such as "Arsenal v Newcastle". */
  match: z.string(),
  version: z.number().int(),
  graphic: Graphic,
  approved: Stamp,
  airedMs: z.number().optional(),
  /** Why it cannot be taken now. */
  obstacle: z.string().optional(),
  /** Approving it again would lift the obstacle. */
  stale: z.boolean(),
  /** It was prepared for later, and its network has not answered for it since it fell due. It can still be taken. */
  unconfirmed: z.boolean(),
});
export type RundownItem = z.infer<typeof RundownItem>;

const Carousel = z.object({
  /** Those of its posts that are still approved, in order, each with its time on air. */
  slides: z.array(z.object({ itemId: z.number().int(), seconds: z.number() })),
  loop: z.boolean(),
});
export type Carousel = z.infer<typeof Carousel>;

export const Preview = RundownItem.extend({
  /** A take plays all of it, starting with this post. */
  carousel: Carousel.optional(),
  /** Changes whenever anything in the preview does. */
  cue: z.number().int(),
  /** The stored copies of its media. One airs only once it is switched on. */
  pictureIds: z.array(z.string()),
  warnings: z.array(z.string()),
});
export type Preview = z.infer<typeof Preview>;

export const DeskView = z.object({
  mode: Mode,
  hold: Stamp.optional(),
  /** Stands until the next take, or until the desk resumes. */
  panic: Stamp.optional(),
  /** The items of the current segment. */
  rundown: z.array(RundownItem),
  /** The named rundowns of this mode, the main one first. */
  segments: z.array(z.object({ id: SegmentId, name: z.string() })),
  currentSegmentId: SegmentId,
  /** The items of the other segments. */
  otherItems: z.array(RundownItem),
  preview: Preview.optional(),
  /** While the preview is empty, what a take would be told. */
  noPreview: z.string().optional(),
  onAir: Stamp.extend({
    itemId: z.number().int(),
    take: z.number().int(),
    graphic: Graphic,
    carousel: Carousel.optional(),
  }).optional(),
  cut: z.boolean(),
  look: Look,
  /** The approvals that the core has lately cancelled by itself, newest first. */
  notices: z.array(z.object({ id: z.number().int(), atMs: z.number(), text: z.string() })),
  nowMs: z.number(),
});
export type DeskView = z.infer<typeof DeskView>;

/** Flat, for a control surface's variables. */
export const Tally = z.object({
  mode: Mode,
  state: z.enum(['on-air', 'panic', 'held', 'ready', 'idle']),
  onAir: z.string(),
  preview: z.string(),
  obstacle: z.string(),
  waiting: z.number().int(),
});
export type Tally = z.infer<typeof Tally>;

export const OutputHealth = z.object({
  kind: z.enum(['overlay', 'rehearsal', 'feed', 'casparcg']),
  name: z.string(),
  ok: z.boolean(),
  lastContactMs: z.number().optional(),
  problem: z.string().optional(),
});
export type OutputHealth = z.infer<typeof OutputHealth>;

export const LOGO_KB = 500;
const Host = z.string().trim().toLowerCase().max(260);

const Logo = z
  .string()
  .max(LOGO_KB * 1400, `The limit is ${LOGO_KB} kB.`)
  .regex(/^$|^data:image\/(png|jpeg|webp|svg\+xml);base64,[\w+/=]+$/, 'Give a PNG, JPEG, WebP or SVG as a data URL.');

export const AirSettings = Look.omit({ logoId: true, sponsorLogoId: true }).extend({
  logo: Logo,
  sponsorLogo: Logo,
  /** What an approval starts in, if it fits there. */
  template: Template,
  staleAfterMinutes: z.number().int().min(1).max(600),
  /** How far the programme's pictures run behind the ground. */
  delaySeconds: z.number().int().min(0).max(3600),
  /** Hosts that pictures may come from although their addresses are not public. */
  pictureHosts: z.array(Host.regex(/^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/, 'Give a host, or host:port.')).max(100),
  casparcg: z.object({
    enabled: z.boolean(),
    host: Host.regex(/^[\w.:-]+$/, 'Give a host name or an address.'),
    port: z.number().int().min(1).max(65535),
    channel: z.number().int().min(1).max(9999),
    layer: z.number().int().min(0).max(9999),
  }),
  /** The console's remapped keys, by action. */
  keys: z.record(z.string().max(60), z.array(z.string().max(40)).max(4)),
});
export type AirSettings = z.infer<typeof AirSettings>;

export const DEFAULT_AIR_SETTINGS: AirSettings = {
  strap: 'Fans’ view',
  accent: '#19d38a',
  panel: '#0d1626',
  logo: '',
  sponsor: '',
  sponsorLogo: '',
  template: 'lower-third',
  staleAfterMinutes: 15,
  delaySeconds: 0,
  pictureHosts: [],
  casparcg: { enabled: false, host: '127.0.0.1', port: 5250, channel: 1, layer: 20 },
  keys: {},
};

export const OfPost = z.object({ matchId: MatchId, postId: z.string().min(1) });
const Deciding = OfPost.extend({
  seen: Decision.optional().describe(
    'The decision that the caller sees on the post. If it has another, this is refused.',
  ),
});
export const version = z.number().int().describe('The version that the caller has read.');
const momentId = z.string().optional().describe('The moment whose queue it came from.');
const itemId = z.number().int();
const cue = z.number().int();
const Timed = z.object({
  sentAtMs: z
    .number()
    .optional()
    .describe("When it was sent, by the core's clock (`nowMs`). It is refused if it arrives over two seconds later."),
});
const Press = z.object({
  pressId: z.string().max(60).optional().describe('The same in every try at one press, which then acts once.'),
  ageMs: z.number().min(0).default(0).describe('The time since the press. A take made well after it stays on air.'),
});

export const act = <Input extends z.ZodType>(summary: string, input: Input, roles?: Roles) =>
  command({ summary, input, output: DeskView, roles });

export const deskContract = {
  desk: query({
    summary: 'The rundown, the preview and what is on air.',
    input: Nothing,
    output: DeskView,
    topics: ['desk', 'settings'],
    roles: EVERYONE,
  }),
  'desk/tally': query({
    summary: 'The desk in a few flat fields.',
    input: Nothing,
    output: Tally,
    topics: ['desk'],
    roles: EVERYONE,
  }),
  'desk/showable': query({
    summary: 'The approved posts that the feeds may show now. There are none in rehearsal, a hold or a panic.',
    input: Nothing,
    output: z.object({ items: z.array(z.object({ matchId: MatchId, graphic: Graphic })) }),
    topics: ['desk', 'settings'],
    roles: CREW,
  }),
  'desk/aired': query({
    summary: 'The posts that have lately been taken in the present mode, each with the time of its last take.',
    input: Nothing,
    output: z.object({ posts: z.array(z.object({ postId: z.string(), atMs: z.number() })) }),
    topics: ['desk'],
    roles: CREW,
  }),
  'desk/approve': act(
    'Add a post to the rundown, or renew its approval. It fills an empty preview, and never airs by itself.',
    Deciding.extend({
      version,
      momentId,
      segmentId: SegmentId.optional().describe('The segment that it is for, if not the current one.'),
      preview: z.boolean().default(false).describe('Put it in preview even if another post is there.'),
    }),
    ['editor'],
  ),
  'desk/reject': act('Take a post out of the queues, the rundown and the air.', Deciding, ['editor', 'reviewer']),
  'desk/release': act(
    'Lift the holds that a post has now or, with none left, the hold of an overturned or dismissed goal. An editor cannot lift a risk.',
    Deciding.extend({
      version,
      momentId,
      reason: z
        .string()
        .trim()
        .max(LONGEST_REASON)
        .optional()
        .describe('Needed for the hold `risk`. The as-run log keeps it.'),
    }),
    ['editor', 'reviewer'],
  ),
  'desk/reopen': act('Send an approved, rejected or released post back to review.', Deciding, ['editor', 'reviewer']),
  'desk/undo': command({
    summary: "Undo the caller's latest decision, with all that it changed. `undone` names it.",
    input: Nothing,
    output: DeskView.extend({ undone: z.string() }),
    roles: CREW,
  }),
  'desk/block': act("Block a post's author, and pull their posts from the rundown and the air.", OfPost, ['editor']),
  'desk/unblock': act('Unblock an author.', z.object({ author: z.string() })),
  'desk/blocked': query({
    summary: 'The blocked authors, latest first.',
    input: Nothing,
    output: z.object({ authors: z.array(Stamp.extend({ author: z.string(), label: z.string() })) }),
    topics: ['desk'],
    roles: CREW,
  }),
  'desk/move': act(
    'Move an item to a place in its rundown, from 0.',
    z.object({ itemId, to: z.number().int().min(0) }),
    ['editor'],
  ),
  'desk/tidy': act(
    'Drop the aired and stale items from the current rundown, or from that of a segment.',
    z.object({ segmentId: SegmentId.optional() }),
    ['editor'],
  ),
  'desk/preview': act('Put an item in preview.', z.object({ itemId }), ['editor', 'operator']),
  'desk/next': act('Preview the next item that has not aired.', Nothing, ['editor', 'operator']),
  'desk/previous': act('Preview the previous item that has not aired.', Nothing, ['editor', 'operator']),
  'desk/template': act('Change the template of the post in preview.', z.object({ template: Template }), [
    'editor',
    'operator',
  ]),
  'desk/picture': act(
    'Switch on one of the pictures shown with the preview, or with null none.',
    z.object({ pictureId: z.string().nullable() }),
    ['editor'],
  ),
  'desk/overflow': act(
    'Report that the preview, as drawn, does not fit. No desk can then take it.',
    z.object({ cue }),
    CREW,
  ),
  'desk/take': act(
    'Air the post in preview, if it is the one named. A preview that another desk chose must stand for a second first. A carousel needs its `cue`.',
    Timed.extend({ postId: z.string().min(1), version, cue: cue.optional() }),
    ['operator'],
  ),
  'desk/take-preview': act('For a control surface: air the preview, if it has stood still for a second.', Timed, [
    'operator',
  ]),
  'desk/clear': act('Animate the graphic off air.', Nothing, ['operator']),
  'desk/panic': act(
    'Empty every output and the preview at once, and send the post on air back to review.',
    Press,
    CREW,
  ),
  'desk/hold': act('Clear the air, and refuse every take until the desk resumes.', Nothing, ['operator']),
  'desk/resume': act('End a hold or a panic.', Timed, ['operator']),
  'desk/mode': act('Go live, or back to rehearsal. Each has its own rundown.', z.object({ mode: Mode })),
  'air-settings': query({
    summary: 'The settings of the desk and its outputs.',
    input: Nothing,
    output: AirSettings,
    topics: ['settings'],
    roles: CREW,
  }),
  'air-settings/update': command({
    summary: 'Change some settings of the desk and its outputs.',
    input: AirSettings.partial(),
    output: AirSettings,
  }),
  outputs: query({
    summary: 'Where the outputs are, their read-only token, and the health of each one in use.',
    input: Nothing,
    output: z.object({
      origins: z.array(z.string()),
      token: z.string(),
      health: z.array(OutputHealth),
      nowMs: z.number(),
    }),
    topics: ['settings'],
  }),
  'outputs/health': query({
    summary: 'The health of each output in use.',
    input: Nothing,
    output: z.object({ health: z.array(OutputHealth), nowMs: z.number() }),
    roles: CREW,
  }),
  ...asRunContract,
};
