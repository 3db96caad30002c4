import type { MomentKind, Side } from '../../../shared/match.ts';
import { CUE } from '../relevance/lexicon.ts';
import type { Reading } from '../relevance/reading.ts';
import type { NamePoll } from './name-poll.ts';
import type { Pulse } from './sliding-windows.ts';

/** A post about the match, as the detectors hear it. */
export interface Remark {
  reading: Reading;
  timeMs: number;
  /** The author, where that is known: one voice counts once, however often it repeats itself. */
  voice: string;
  hasLink: boolean;
  isDedicated: boolean;
}

/** A moment as a detector holds it. Its kind and times never change; who it involves settles over the next posts. */
export interface Sighting {
  readonly kind: MomentKind;
  readonly atMs: number;
  readonly detectedMs: number;
  readonly names: NamePoll;
  side?: Side;
  overturned?: boolean;
}

const QUORUM = { least: 3, most: 6, usualMs: 8 * 60_000 };

/** How many voices it takes to be believed: three in a small crowd, and one more each time that it doubles. */
export function quorumAt(posts: Pulse, timeMs: number): number {
  const aMinute = posts.before(timeMs - 60_000, QUORUM.usualMs) / (QUORUM.usualMs / 60_000);
  return Math.max(QUORUM.least, Math.min(QUORUM.most, Math.ceil(Math.log2(aMinute)) + 1));
}

export const voicesOf = (remarks: { voice: string }[]) => new Set(remarks.map(({ voice }) => voice)).size;

export const isUnreal = ({ cues }: Reading) => (cues & CUE.unreal) !== 0;
