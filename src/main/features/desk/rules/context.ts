import type { Graphic, Mode } from '../../../../shared/air.ts';
import type { AirSettings } from '../../../../shared/contract/desk.ts';
import type { MatchKind } from '../../../../shared/contract/matches.ts';
import type { Moment } from '../../../../shared/match.ts';
import type { Post } from '../../../../shared/post.ts';
import type { RiskFlag } from '../../../../shared/risks.ts';
import type { HoldReason } from '../../../../shared/scores.ts';
import type { Approval, CrowdItem, DeskState, PostRef, Stamp } from './state.ts';

/** How a stored post stands at this instant. */
export interface Facts {
  post: Post;
  key: number;
  version: number;
  hash: string;
  matchKind: MatchKind;
  /** The name of its match, if the show has several. */
  matchLabel?: string;
  /** Absent while moderation has not seen this version. */
  checked?: {
    tier: number;
    holds: HoldReason[];
    flags: RiskFlag[];
    riskWords?: string[];
    by: 'best lane' | 'fast lane' | 'earlier models';
  };
  quotedErased: boolean;
  /** The referral that keeps it off air, and which post that is of. */
  referral?: { state: 'waiting' | 'refused' | 'lapsed'; of: 'itself' | 'quoted' | 'earlier' | 'copied' };
  pictures: { loading: boolean; avatarId?: string; mediaIds: string[]; failures: string[] };
}

/** All that a rule may know of the world beyond the desk. */
export interface Context {
  by: string;
  /** Tells one desk from another, where both have the same name. */
  deskId: string;
  nowMs: number;
  settings: AirSettings;
  /** Absent once the post or its match is gone. */
  factsOf(post: PostRef): Facts | undefined;
  /** The overturned moments and dismissed goals that a post may be about. */
  cancelledMomentsOf(post: PostRef & { momentId?: string }): Moment[];
  /** Why a graphic of the crowd is no longer true, or may not air in its mode. */
  crowdFault(item: CrowdItem): string | undefined;
  /** Such as "1–0". */
  scoreOf(matchId: number): string;
  /** How many posts with listed language have been taken since a time. */
  languageSince(mode: Mode, sinceMs: number): number;
}

/** Each command's state has a new serial before its rule runs. */
export const stampOf = ({ serial }: DeskState, { by, nowMs }: Context): Stamp => ({ by, atMs: nowMs, serial });

/** The difference is absolute, so that a clock which is set back cannot lock the desk. */
export const isWithin = (spanMs: number, then: Stamp | undefined, { nowMs }: Context) =>
  then !== undefined && Math.abs(nowMs - then.atMs) < spanMs;

export const graphicOf = ({ template, post, pictureId }: Approval, facts?: Facts): Graphic => ({
  template,
  post,
  pictureId,
  avatarId: facts?.pictures.avatarId,
  match: facts?.matchLabel,
});
