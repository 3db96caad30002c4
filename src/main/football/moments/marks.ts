import { MINUTE_MS } from '../../../shared/durations.ts';
import { type Moment, WHISTLES } from '../../../shared/match.ts';
import { isSamePlayer } from '../matches/players.ts';

/** A mark this close to a moment on the timeline is of that moment. Two goals are rarely closer. */
const SAME_MOMENT_MS = MINUTE_MS;
/** A match has only one of each whistle. */
export const SAME_WHISTLE_MS = 20 * MINUTE_MS;

/**
 * An editor's report of a moment. How it stands to the reports that were already known is settled whenever an editor
 * marks or corrects, so that the act changes one moment and no other. Marks stored by version 0.1.0 have neither list.
 */
export interface Mark extends Moment {
  /** The ids of the reports that are of the same moment. */
  sameAs?: string[];
  /** And of those that are not. */
  apartFrom?: string[];
  /** How the other reports stood to each other: the ids of those that were of one moment. */
  together?: string[][];
}

export type Ties = Pick<Mark, 'sameAs' | 'apartFrom'>;

/** How a report that no mark is tied to stood when an editor last acted. One that came since has no ties. */
export function tiesOf({ id }: Moment, { sameAs = [], apartFrom = [], together }: Mark): Ties {
  if (!together || !apartFrom.includes(id)) return {};
  const own = together.find((ids) => ids.includes(id)) ?? [];
  return { sameAs: own, apartFrom: [...sameAs, ...apartFrom].filter((other) => !own.includes(other)) };
}

/** A moment, with the ids of the reports that it was merged from. */
export interface Merged {
  moment: Moment;
  reportIds: string[];
}

export const isWhistle = ({ kind }: Moment) => WHISTLES.includes(kind);
export const apartMs = (one: Moment, other: Moment) => Math.abs(Date.parse(one.at) - Date.parse(other.at));
export const sidesDiffer = (one: Moment, other: Moment) => Boolean(one.side && other.side && one.side !== other.side);
export const playersDiffer = (one: Moment, other: Moment) =>
  Boolean(one.player && other.player && !isSamePlayer(one.player, other.player));

/** The marks with a new one, which is tied to the moment on the timeline that it repeats, if any. */
export function withNewMark(marks: Mark[], mark: Moment, timeline: Merged[], detected: Moment[]): Mark[] {
  const isClose = (other: Moment) => apartMs(mark, other) <= (isWhistle(mark) ? SAME_WHISTLE_MS : SAME_MOMENT_MS);
  const isRepeated = ({ moment, reportIds }: Merged) =>
    moment.kind === mark.kind &&
    !moment.status &&
    !sidesDiffer(moment, mark) &&
    // The crowd often names the wrong player.
    (moment.source === 'posts' || !playersDiffer(moment, mark)) &&
    [moment, ...marks.filter(({ id }) => reportIds.includes(id))].every(isClose);
  const [nearest] = timeline.filter(isRepeated).toSorted((a, b) => apartMs(mark, a.moment) - apartMs(mark, b.moment));
  return [...settled(marks, timeline, detected), { ...mark, ...tiesTo(nearest?.reportIds ?? [], timeline, detected) }];
}

/** The marks once one moment is corrected. Its own meet later reports as what it now is. */
export function followCorrection(marks: Mark[], corrected: Merged, timeline: Merged[], detected: Moment[]): Mark[] {
  const { kind, side, status, at, retimed } = corrected.moment;
  const changes = { kind, side, status, ...(retimed && { at }) };
  return settled(marks, timeline, detected).map((mark) =>
    corrected.reportIds.includes(mark.id) ? { ...mark, ...changes } : mark,
  );
}

const settled = (marks: Mark[], timeline: Merged[], detected: Moment[]): Mark[] =>
  marks.map((mark) => {
    const own = timeline.find(({ reportIds }) => reportIds.includes(mark.id))!;
    return { ...mark, ...tiesTo(own.reportIds, timeline, detected) };
  });

/** The timeline lacks the detected goals that a match file rules out. */
function tiesTo(sameAs: string[], timeline: Merged[], detected: Moment[]) {
  const known = new Set([...timeline.flatMap(({ reportIds }) => reportIds), ...detected.map(({ id }) => id)]);
  const together = timeline.map(({ reportIds }) => reportIds).filter((ids) => ids.length > 1);
  return { sameAs, apartFrom: [...known.difference(new Set(sameAs))], together };
}
