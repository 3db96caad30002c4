import type { AirPost, Graphic, Mode, Template } from '../../../../shared/air.ts';
import type { AirSettings } from '../../../../shared/contract/desk.ts';
import type { MatchKind } from '../../../../shared/contract/matches.ts';
import type { Post } from '../../../../shared/post.ts';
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
}

/** A rejection stands in both modes and for every version. A release lifts named holds from one version, in one mode. */
export interface Mark extends Stamp, PostRef {
  readonly decision: 'rejected' | 'released';
  readonly mode: Mode;
  readonly version: number;
  readonly hash: string;
  readonly waived: readonly HoldReason[];
}

export interface Block extends Stamp {
  readonly label: string;
}

export interface DeskState {
  readonly serial: number;
  readonly mode: Mode;
  readonly hold?: Stamp;
  readonly panic?: Stamp;
  /** Of both modes. */
  readonly rundown: readonly Approval[];
  /** By `markName`. */
  readonly marks: ReadonlyMap<string, Mark>;
  /** By `authorKey`. */
  readonly blocks: ReadonlyMap<string, Block>;
  readonly preview?: Stamp & { readonly itemId: number };
  readonly onAir?: Stamp & { readonly item: Approval; readonly graphic: Graphic; readonly tier: number };
  /** The last graphic left the air at once, with no animation. */
  readonly cut: boolean;
  readonly lastTakeMs?: number;
}

/** How a stored post stands at this instant. */
export interface Facts {
  post: Post;
  key: number;
  version: number;
  hash: string;
  matchKind: MatchKind;
  /** Absent while moderation has not seen this version. */
  checked?: { tier: number; holds: HoldReason[] };
  quotedErased: boolean;
  pictures: { loading: boolean; avatarId?: string; mediaIds: string[]; failures: string[] };
}

/** All that a rule may know of the world beyond the desk. */
export interface Context {
  by: string;
  nowMs: number;
  settings: AirSettings;
  /** Absent once the post or its match is gone. */
  factsOf(post: PostRef): Facts | undefined;
  /** How many posts with listed language have been taken since a time. */
  languageSince(mode: Mode, sinceMs: number): number;
}

export type Refusal = { readonly refused: string };
export type Outcome = DeskState | Refusal;

export const refuse = (refused: string): Refusal => ({ refused });

export const markName = ({ matchId, postId }: PostRef) => `${matchId}/${postId}`;

export const isSamePost = (a: PostRef, b: PostRef) => a.matchId === b.matchId && a.postId === b.postId;

/** Each command's state has a new serial before its rule runs. */
export const stampOf = ({ serial }: DeskState, { by, nowMs }: Context): Stamp => ({ by, atMs: nowMs, serial });

export const rundownOf = ({ rundown, mode }: DeskState) => rundown.filter((item) => item.mode === mode);

export const previewed = ({ rundown, preview }: DeskState) => rundown.find(({ id }) => id === preview?.itemId);

export const withItem = (desk: DeskState, item: Approval): DeskState => ({
  ...desk,
  rundown: desk.rundown.map((other) => (other.id === item.id ? item : other)),
});

export const graphicOf = ({ template, post, pictureId }: Approval, facts?: Facts): Graphic => ({
  template,
  post,
  pictureId,
  avatarId: facts?.pictures.avatarId,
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

export function without<Value>(map: ReadonlyMap<string, Value>, name: string): ReadonlyMap<string, Value> {
  const rest = new Map(map);
  return rest.delete(name) ? rest : map;
}
