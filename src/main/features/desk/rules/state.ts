import type { AirPost, Graphic, Mode, Template } from '../../../../shared/air.ts';
import type { CrowdSubject } from '../../../../shared/contract/crowd.ts';
import { MAIN_SEGMENT } from '../../../../shared/contract/desk.ts';
import type { WatchKind } from '../../../../shared/contract/segments.ts';
import type { HoldReason } from '../../../../shared/scores.ts';

/** Who did something and when. Serials put acts in order where the clock cannot. */
export interface Stamp {
  readonly by: string;
  readonly atMs: number;
  readonly serial: number;
}

export interface PostRef {
  readonly matchId: number;
  readonly postId: string;
}

export interface Approval extends Stamp, PostRef {
  readonly id: number;
  readonly mode: Mode;
  readonly postKey: number;
  readonly version: number;
  readonly hash: string;
  readonly momentId?: string;
  readonly quotedId?: string;
  readonly post: AirPost;
  readonly template: Template;
  /** The copy that the editor saw and switched on. */
  readonly pictureId?: string;
  /** The avatar that the preview has shown. */
  readonly seenAvatarId?: string;
  /** The preview measured it in this template, and it did not fit. */
  readonly overflows?: boolean;
  readonly airedMs?: number;
  /** Absent in the main rundown. */
  readonly segmentId?: number;
  /** It was put in a segment that was not current, at this score. It ages from `dueMs`, when that became current. */
  readonly prepared?: { readonly score: string; readonly dueMs?: number };
}

/** A graphic of the crowd, as it was counted for the preview. A take names it by its caption's id and its version. */
export interface CrowdItem
  extends Stamp, Pick<Approval, 'id' | 'mode' | 'matchId' | 'postId' | 'version' | 'overflows'> {
  readonly subject: CrowdSubject;
  readonly graphic: Graphic;
  readonly warnings: string[];
}

/** What can be previewed and taken. */
export type Item = Approval | CrowdItem;

export const isCrowd = (item: Item | undefined): item is CrowdItem => item !== undefined && 'subject' in item;

/** A named rundown. */
export interface Segment extends Stamp {
  readonly id: number;
  readonly mode: Mode;
  readonly name: string;
}

/** An item as it was drawn when its carousel was previewed. It holds no words, so a delete leaves none behind. */
export interface Slide extends Pick<Graphic, 'template' | 'pictureId' | 'avatarId'> {
  readonly itemId: number;
  readonly seconds: number;
}

/** It is part of the preview or of the air, so whatever empties or replaces those ends it. */
export interface Carousel {
  /** The serial of the act that previewed it. */
  readonly id: number;
  readonly slides: readonly Slide[];
  readonly loop: boolean;
}

export interface WatchedAccount extends Stamp {
  readonly handle: string;
  readonly kind: WatchKind;
}

/**
 * A rejection stands for every version, and in the other mode too unless the post has a decision there. A release lifts
 * named holds from one version, in one mode.
 */
export interface Mark extends Stamp, PostRef {
  readonly decision: 'rejected' | 'released';
  readonly mode: Mode;
  readonly version: number;
  readonly hash: string;
  readonly waived: readonly HoldReason[];
  /** The ids of the overturned or dismissed moments that it was released from. */
  readonly waivedMoments?: readonly string[];
  /** The labels of the risks that it was released from, and the editor's reason. */
  readonly waivedRisks?: readonly string[];
  readonly reason?: string;
}

export interface Block extends Stamp {
  readonly label: string;
  /** The replay that it was made in. It holds only there, and ends with it. */
  readonly replayId?: number;
}

export interface Change<Key, Value> {
  readonly key: Key;
  readonly before?: Value;
  readonly after?: Value;
}

/** An editor's decision with all that it changed, so that it can be undone. */
export interface Act extends Omit<Stamp, 'by'> {
  readonly deskId: string;
  readonly mode: Mode;
  readonly verb:
    | 'approval'
    | 'rejection'
    | 'release'
    | 'reopening'
    | 'block'
    | 'unblocking'
    | 'move'
    | 'tidying'
    | 'filling'
    | 'adding'
    | 'renaming'
    | 'removal'
    | 'start'
    | 'cueing';
  readonly post?: PostRef;
  readonly approvals: readonly Change<number, Approval>[];
  /** The rundown's ids before it. */
  readonly order: readonly number[];
  readonly marks: readonly Change<string, Mark>[];
  readonly blocks: readonly Change<string, Block>[];
  readonly segments: readonly Change<number, Segment>[];
  readonly watchList: readonly Change<string, WatchedAccount>[];
  /** The ids of the current segment. */
  readonly current: { readonly before: number; readonly after: number };
  /** Item ids. */
  readonly preview: { readonly before?: number; readonly after?: number };
}

export interface DeskState {
  readonly serial: number;
  readonly mode: Mode;
  readonly hold?: Stamp;
  readonly panic?: Stamp;
  /** Of both modes, and of every segment. */
  readonly rundown: readonly Approval[];
  /** By id. The main rundown is not among them. */
  readonly segments: ReadonlyMap<number, Segment>;
  /** The id of each mode's current segment. */
  readonly current: Readonly<Record<Mode, number>>;
  /** By handle, in lower case with its @. */
  readonly watchList: ReadonlyMap<string, WatchedAccount>;
  /** By `markName`. */
  readonly marks: ReadonlyMap<string, Mark>;
  /** By `authorKey`, with a prefix if made in a replay. */
  readonly blocks: ReadonlyMap<string, Block>;
  /** Of every desk, oldest first. */
  readonly acts: readonly Act[];
  /** By post id, when each was last taken. It outlasts the approval. */
  readonly aired: Readonly<Record<Mode, ReadonlyMap<string, number>>>;
  /** `deskId` is the desk that chose it. */
  readonly preview?: Stamp & {
    readonly itemId: number;
    readonly deskId: string;
    readonly carousel?: Carousel;
    readonly crowd?: CrowdItem;
  };
  readonly onAir?: Stamp & {
    readonly item: Item;
    readonly graphic: Graphic;
    readonly tier: number;
    readonly carousel?: Carousel;
  };
  /** The last graphic left the air at once, with no animation. */
  readonly cut: boolean;
  readonly lastTake?: Stamp & { readonly deskId: string };
}

export type Refusal = { readonly refused: string };
export type Outcome = DeskState | Refusal;

export const refuse = (refused: string): Refusal => ({ refused });

export const markName = (mode: Mode, { matchId, postId }: PostRef) => `${mode}/${matchId}/${postId}`;

export const isSamePost = (a: PostRef, b: PostRef) => a.matchId === b.matchId && a.postId === b.postId;

/** A mode's approvals, in every segment. */
export const approvalsOf = (desk: DeskState, mode = desk.mode) => desk.rundown.filter((item) => item.mode === mode);

export const segmentOf = ({ segmentId = MAIN_SEGMENT.id }: Approval) => segmentId;

export const isCurrent = (desk: DeskState, item: Approval) => segmentOf(item) === desk.current[item.mode];

/** The items of one segment of the present mode. */
export const rundownOf = (desk: DeskState, segmentId = desk.current[desk.mode]) =>
  approvalsOf(desk).filter((item) => segmentOf(item) === segmentId);

export const segmentName = ({ segments }: DeskState, id: number) => `“${(segments.get(id) ?? MAIN_SEGMENT).name}”`;

/** A live decision also applies to the rehearsal's rundown. One made in rehearsal never changes the live one. */
export const isInReach = (desk: DeskState, item: Approval) => desk.mode === 'live' || item.mode === 'rehearsal';

export const previewed = ({ rundown, preview }: DeskState) => rundown.find(({ id }) => id === preview?.itemId);

/** The post or the graphic of the crowd that a take would air. */
export const cuedItem = (desk: DeskState): Item | undefined => desk.preview?.crowd ?? previewed(desk);

export const postOnAir = ({ onAir }: DeskState) => (isCrowd(onAir?.item) ? undefined : onAir?.item);

export const withItem = (desk: DeskState, item: Approval): DeskState => ({
  ...desk,
  rundown: desk.rundown.map((other) => (other.id === item.id ? item : other)),
});

/** Cancels approvals. They leave the preview and the air with the rundown, and nothing takes their place. */
export function withdraw(desk: DeskState, isGone: (item: Approval) => boolean): DeskState {
  const gone = new Set(desk.rundown.filter(isGone).map(({ id }) => id));
  if (gone.size === 0) return desk;
  return {
    ...desk,
    rundown: desk.rundown.filter(({ id }) => !gone.has(id)),
    ...(desk.preview && gone.has(desk.preview.itemId) && { preview: undefined }),
    ...(desk.onAir && gone.has(desk.onAir.item.id) && { onAir: undefined, cut: true }),
  };
}

/** Removes all that the desk holds of a match. */
export function forgetMatch(desk: DeskState, matchId: number): DeskState {
  const isOfMatch = ({ post, approvals, blocks }: Act) =>
    post?.matchId === matchId ||
    approvals.some(({ before }) => before?.matchId === matchId) ||
    blocks.some(({ before }) => before?.replayId === matchId);
  // Also drop the same desk's earlier acts, or its next undo would reverse one of those.
  const isForgotten = (act: Act) =>
    desk.acts.some(
      (later) =>
        later.deskId === act.deskId && later.mode === act.mode && later.serial >= act.serial && isOfMatch(later),
    );
  return {
    ...withdraw(desk, (item) => item.matchId === matchId),
    marks: new Map([...desk.marks].filter(([, mark]) => mark.matchId !== matchId)),
    blocks: new Map([...desk.blocks].filter(([, block]) => block.replayId !== matchId)),
    acts: desk.acts.filter((act) => !isForgotten(act)),
    aired: { ...desk.aired, rehearsal: new Map() },
  };
}

export function without<Key, Value>(map: ReadonlyMap<Key, Value>, key: Key): ReadonlyMap<Key, Value> {
  const rest = new Map(map);
  return rest.delete(key) ? rest : map;
}
