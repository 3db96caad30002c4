import { MAIN_SEGMENT } from '../../../../shared/contract/desk.ts';
import { isStale, whyStale } from './checks.ts';
import { type Context, stampOf } from './context.ts';
import { NOT_LISTED, cue } from './running-order.ts';
import {
  type Approval,
  type DeskState,
  type Outcome,
  approvalsOf,
  isCurrent,
  refuse,
  rundownOf,
  segmentName,
  segmentOf,
  withdraw,
  without,
} from './state.ts';

const MOST_SEGMENTS = 12;
export const NO_SEGMENT = 'That segment is no longer there.';

type OfSegment = { segmentId: number };

/** Those of the present mode: the main one, and then the rest as they were added. */
export const segmentsOf = ({ segments, mode }: DeskState) => [
  MAIN_SEGMENT,
  ...[...segments.values()].filter((segment) => segment.mode === mode).toSorted((a, b) => a.id - b.id),
];

export const hasSegment = ({ segments, mode }: DeskState, id: number, inMode = mode) =>
  id === MAIN_SEGMENT.id || segments.get(id)?.mode === inMode;

/** Where a fresh approval stands. In any segment but the current one, it is prepared for later. */
export const placing = (desk: DeskState, segmentId: number, matchId: number, context: Context) => ({
  segmentId,
  prepared: segmentId === desk.current[desk.mode] ? undefined : { score: context.scoreOf(matchId) },
});

/** Starts the clock of what was prepared for the current segment. It starts once, so going away and back renews nothing. */
export function startClocks(desk: DeskState, { nowMs }: Context): DeskState {
  const started = (item: Approval): Approval =>
    item.prepared && item.prepared.dueMs === undefined && isCurrent(desk, item)
      ? { ...item, prepared: { ...item.prepared, dueMs: nowMs } }
      : item;
  return { ...desk, rundown: desk.rundown.map(started) };
}

export function nameFault(desk: DeskState, id: number, name: string): string | undefined {
  const twin = segmentsOf(desk).find((other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase());
  return twin && `There is already a segment called “${twin.name}”.`;
}

function named(desk: DeskState, id: number, name: string, context: Context): Outcome {
  const fault = nameFault(desk, id, name);
  if (fault) return refuse(fault);
  const segment = { ...stampOf(desk, context), id, mode: desk.mode, name };
  return { ...desk, segments: new Map(desk.segments).set(id, segment) };
}

function whyFixed(desk: DeskState, id: number): string | undefined {
  if (id === MAIN_SEGMENT.id) return 'The main rundown cannot be renamed or removed.';
  return hasSegment(desk, id) ? undefined : NO_SEGMENT;
}

export const addSegment = (desk: DeskState, { name }: { name: string }, context: Context): Outcome =>
  segmentsOf(desk).length < MOST_SEGMENTS
    ? named(desk, desk.serial, name, context)
    : refuse(`There is room for ${MOST_SEGMENTS} segments. Remove one first.`);

export function renameSegment(desk: DeskState, request: OfSegment & { name: string }, context: Context): Outcome {
  const fault = whyFixed(desk, request.segmentId);
  return fault ? refuse(fault) : named(desk, request.segmentId, request.name, context);
}

export function removeSegment(desk: DeskState, { segmentId }: OfSegment): Outcome {
  const name = segmentName(desk, segmentId);
  const isOnAir = rundownOf(desk, segmentId).some(({ id }) => id === desk.onAir?.item.id);
  const fault =
    whyFixed(desk, segmentId) ??
    (segmentId === desk.current[desk.mode] ? `${name} is current. Start another rundown first.` : undefined) ??
    (isOnAir ? `A post of ${name} is on air. Clear it first.` : undefined);
  if (fault) return refuse(fault);
  return { ...withdraw(desk, (item) => segmentOf(item) === segmentId), segments: without(desk.segments, segmentId) };
}

/** The post on air stays. The preview turns to the segment's first post that is still fit to air. */
export function startSegment(desk: DeskState, { segmentId }: OfSegment, context: Context): Outcome {
  if (!hasSegment(desk, segmentId)) return refuse(NO_SEGMENT);
  if (segmentId === desk.current[desk.mode]) return desk;
  if (desk.onAir?.carousel) return refuse('A carousel is playing. Clear it before you start another rundown.');
  const current = { ...desk.current, [desk.mode]: segmentId };
  const started = startClocks({ ...desk, current, preview: undefined }, context);
  const first = rundownOf(started).find((item) => item.airedMs === undefined && !isStale(item, context));
  return first ? cue(started, first.id, context) : started;
}

/** A stale item is refused, so that sending it on is no way to renew it. */
export function sendToSegment(
  desk: DeskState,
  { itemId, segmentId }: OfSegment & { itemId: number },
  context: Context,
): Outcome {
  const item = approvalsOf(desk).find(({ id }) => id === itemId);
  if (!item) return refuse(NOT_LISTED);
  if (segmentOf(item) === segmentId) return desk;
  const fault = hasSegment(desk, segmentId) ? whyStale(item, context) : NO_SEGMENT;
  if (fault) return refuse(fault);
  const { prepared = item.prepared } = placing(desk, segmentId, item.matchId, context);
  const rundown = [...desk.rundown.filter((other) => other !== item), { ...item, segmentId, prepared }];
  const preview = desk.preview?.itemId === itemId ? undefined : desk.preview;
  return startClocks({ ...desk, rundown, preview }, context);
}
