import { MINUTE_MS } from '../../../shared/durations.ts';
import { eventIdsOf, eventTimeMs, periodsOf } from '../../../shared/match-clock.ts';
import { type Match, type Moment, MomentKind } from '../../../shared/match.ts';
import {
  type Mark,
  type Merged,
  type Ties,
  SAME_WHISTLE_MS,
  apartMs,
  isWhistle,
  playersDiffer,
  sidesDiffer,
  tiesOf,
} from './marks.ts';
import { pairUp } from './pair-up.ts';

/** How far apart two reports of one moment may be. A feed's second half starts at a time that is only estimated. */
const APART_MS = { mark: 2 * MINUTE_MS, firstHalf: 4 * MINUTE_MS, secondHalf: 7 * MINUTE_MS };
const DOUBLE_PRESS_MS = 20_000;

/** What is known of one moment. Each report gives what it knows best. */
interface Reports {
  feed?: Moment;
  marks: Mark[];
  crowd?: Moment;
  /** Stands in for the marks' ties where it has no mark. */
  ties?: Ties;
}

const msOf = (moment: Moment) => Date.parse(moment.at);
const byTime = (a: Moment, b: Moment) => msOf(a) - msOf(b);

/**
 * Every report of the match as one list in time order, with those of the same moment merged.
 * A moment has the id of its event in the match file, or else of its first report. Pass the last result as
 * `earlier`, and it also keeps its id when the event is added afterwards.
 */
export function mergeReports(match: Match, detected: Moment[], marked: Mark[] = [], earlier: Moment[] = []): Merged[] {
  const knownIds = new Set(earlier.map(({ id }) => id));
  const isFalseGoal = ({ feed, marks, crowd }: Reports) =>
    !feed && marks.length === 0 && crowd?.kind === 'goal' && !crowd.status && listsEveryGoal(match);
  const isPenalty = ({ moment }: Merged) => Number(moment.kind === 'penalty');
  return withFeed(match, withMarks(detected, marked))
    .filter((reports) => !isFalseGoal(reports))
    .map((reports) => merged(match, reports, knownIds))
    .sort((a, b) => byTime(a.moment, b.moment) || isPenalty(b) - isPenalty(a));
}

export const mergeMoments = (...reports: Parameters<typeof mergeReports>): Moment[] =>
  mergeReports(...reports).map(({ moment }) => moment);

function listsEveryGoal({ score, events, kickoff }: Match): boolean {
  const listed = events.filter(({ kind }) => kind === 'goal').length;
  return kickoff !== undefined && score !== undefined && listed > 0 && listed === score[0] + score[1];
}

const timed = ({ marks, crowd }: Reports) => [...marks, ...(crowd ? [crowd] : [])].sort(byTime)[0];
const kindOf = ({ marks, crowd }: Reports) => (marks[0] ?? crowd!).kind;
const allTies = ({ marks, ties }: Reports): Ties[] => (ties ? [ties] : marks);
const inTimeOrder = (seen: Reports[]) => seen.toSorted((a, b) => byTime(timed(a)!, timed(b)!));

function mismatch(report: Moment, reports: Reports, withinMs: number): number | undefined {
  const other = timed(reports)!;
  const apart = apartMs(report, other) / (isWhistle(report) ? SAME_WHISTLE_MS : withinMs);
  const refuses = (mark: Mark) => mark.status === 'dismissed' || sidesDiffer(mark, report);
  const isApart = allTies(reports).some(({ apartFrom }) => apartFrom?.includes(report.id));
  if (apart > 1 || isApart || reports.marks.some(refuses)) return undefined;
  // The crowd can name the wrong player or side, so these only choose between candidates.
  const [sides, players] = [sidesDiffer(report, other), playersDiffer(report, other)];
  return 0.4 * apart + (sides ? 0.25 : 0) + (players ? 0.15 : 0) + (report.status === other.status ? 0 : 0.2);
}

/** Finds each report its moment among those seen: the one that a mark ties it to, or else the one that fits best. */
function pairReports(reports: Moment[], seen: Reports[], withinMs: (report: Moment) => number): Map<Moment, Reports> {
  const pairs = new Map<Moment, Reports>();
  const free = new Set(inTimeOrder(seen));
  for (const report of reports) {
    const tied = free.values().find((other) => allTies(other).some(({ sameAs }) => sameAs?.includes(report.id)));
    if (!tied) continue;
    pairs.set(report, tied);
    free.delete(tied);
  }
  for (const kind of MomentKind.options) {
    const untied = reports.filter((report) => report.kind === kind && !pairs.has(report));
    const candidates = [...free].filter((candidate) => kindOf(candidate) === kind);
    const fitting = pairUp(untied, candidates, (report, candidate) => mismatch(report, candidate, withinMs(report)));
    for (const [report, candidate] of fitting) pairs.set(report, candidate);
  }
  return pairs;
}

function isSamePress(earlier: Mark, mark: Mark): boolean {
  if (mark.sameAs) return mark.sameAs.includes(earlier.id);
  return earlier.kind === mark.kind && apartMs(earlier, mark) <= DOUBLE_PRESS_MS;
}

/** `marked` is in the order in which the marks were made. */
function withMarks(detected: Moment[], marked: Mark[]): Reports[] {
  const presses: Reports[] = [];
  for (const mark of marked) {
    const press = presses.find(({ marks }) => isSamePress(marks[0]!, mark));
    if (press) press.marks.push(mark);
    else presses.push({ marks: [mark] });
  }
  const pairs = pairReports(detected.toSorted(byTime), presses, () => APART_MS.mark);
  for (const [crowd, reports] of pairs) reports.crowd = crowd;
  const latest = marked.at(-1);
  const unmarked = detected
    .filter((crowd) => !pairs.has(crowd))
    .map((crowd) => ({ crowd, marks: [], ties: latest && tiesOf(crowd, latest) }));
  return inTimeOrder([...presses, ...unmarked]);
}

function withFeed(match: Match, seen: Reports[]): Reports[] {
  if (!match.kickoff) return seen;
  const kickoffMs = Date.parse(match.kickoff);
  const periods = periodsOf(
    kickoffMs,
    match.events,
    seen.map((reports) => ({ ...timed(reports)!, kind: kindOf(reports) })),
  );
  const halves = new Map<Moment, 0 | 1>();
  for (const [event, id] of eventIdsOf(match)) {
    const { kind, side, player, minute } = event;
    const at = new Date(eventTimeMs(event, periods.halves)).toISOString();
    halves.set({ id, kind, at, detectedAt: at, source: 'feed', side, player }, minute > 45 ? 1 : 0);
  }
  const fed = [...halves.keys()];
  const pairs = pairReports(fed, seen, (moment) => (halves.get(moment) ? APART_MS.secondHalf : APART_MS.firstHalf));
  const lagsMs: [first: number[], second: number[]] = [[], []];
  for (const [moment, reports] of pairs) {
    reports.feed = moment;
    const lagMs = msOf(timed(reports)!) - msOf(moment);
    // An editor may have moved a goal anywhere, which says nothing of the others.
    if (moment.kind === 'goal' && Math.abs(lagMs) <= APART_MS.secondHalf) lagsMs[halves.get(moment)!].push(lagMs);
  }
  const unseen = fed.filter((moment) => !pairs.has(moment));
  // The goals that the crowd has timed show how late each half ran.
  const lagMs = lagsMs.map((lags) => lags.sort((a, b) => a - b)[Math.floor(lags.length / 2)] ?? 0);
  const shifted = unseen.map((moment): Reports => {
    const goal = seen.find(({ feed }) => moment.kind === 'penalty' && feed?.kind === 'goal' && feed.at === moment.at);
    const at = goal ? timed(goal)!.at : new Date(msOf(moment) + lagMs[halves.get(moment)!]!).toISOString();
    return { feed: { ...moment, at, detectedAt: at }, marks: [] };
  });
  return [...seen, ...shifted];
}

function merged(match: Match, reports: Reports, knownIds: Set<string>): Merged {
  const { feed, marks, crowd } = reports;
  const seen = [...marks, ...(crowd ? [crowd] : [])].sort(
    (a, b) => Date.parse(a.detectedAt) - Date.parse(b.detectedAt),
  );
  const byAge = [...(feed ? [feed] : []), ...seen];
  const byTrust = [...marks, feed, crowd];
  const side = byTrust.find((report) => report?.side)?.side;
  const player = byTrust.find((report) => report?.player)?.player;
  // A goal in the feed stands, whatever the crowd thought.
  const status = marks.find((mark) => mark.status)?.status ?? (feed ? undefined : crowd?.status);
  const moment: Moment = {
    id: (byAge.find(({ id }) => knownIds.has(id)) ?? byAge[0]!).id,
    kind: byAge[0]!.kind,
    at: (timed(reports) ?? feed!).at,
    detectedAt: (seen[0] ?? feed!).detectedAt,
    source: byAge[0]!.source,
    ...(side && { team: match[side].name, side }),
    ...(player && { player }),
    ...(status && { status }),
    ...(feed && { eventId: feed.id }),
  };
  return { moment, reportIds: byAge.map(({ id }) => id) };
}
