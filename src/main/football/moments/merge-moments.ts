import { MINUTE_MS } from '../../../shared/durations.ts';
import { eventTimeMs, inMatchOrder, periodsOf } from '../../../shared/match-clock.ts';
import { type Match, type MatchEvent, type Moment, MomentKind } from '../../../shared/match.ts';
import { isSamePlayer } from '../matches/players.ts';
import { pairUp } from './pair-up.ts';

/** How far apart two reports of one moment may be. A feed's second half starts at a time that is only estimated. */
const APART_MS = { mark: 2 * MINUTE_MS, firstHalf: 4 * MINUTE_MS, secondHalf: 7 * MINUTE_MS, whistle: 20 * MINUTE_MS };
const DOUBLE_PRESS_MS = 20_000;

/** What is known of one moment. Each report gives what it knows best. */
interface Reports {
  feed?: Moment;
  marks: Moment[];
  crowd?: Moment;
}

const msOf = (moment: Moment) => Date.parse(moment.at);
const byTime = (a: Moment, b: Moment) => msOf(a) - msOf(b);
const isWhistle = (kind: MomentKind) => kind === 'half-time' || kind === 'full-time';

/**
 * Every report of the match as one list in time order, with those of the same moment merged.
 * A moment has the id of its event in the match file, or else of its first report. Pass the last result as
 * `earlier`, and it also keeps its id when the event is added afterwards.
 */
export function mergeMoments(
  match: Match,
  detected: Moment[],
  marked: Moment[] = [],
  earlier: Moment[] = [],
): Moment[] {
  const seen = MomentKind.options.flatMap((kind) => withMarks(ofKind(detected, kind), ofKind(marked, kind)));
  const knownIds = new Set(earlier.map(({ id }) => id));
  const isFalseGoal = ({ feed, marks, crowd }: Reports) =>
    !feed && marks.length === 0 && crowd?.kind === 'goal' && !crowd.status && listsEveryGoal(match);
  return withFeed(match, seen)
    .filter((reports) => !isFalseGoal(reports))
    .map((reports) => merged(match, reports, knownIds))
    .sort((a, b) => byTime(a, b) || Number(b.kind === 'penalty') - Number(a.kind === 'penalty'));
}

function listsEveryGoal({ score, events, kickoff }: Match): boolean {
  const listed = events.filter(({ kind }) => kind === 'goal').length;
  return kickoff !== undefined && score !== undefined && listed > 0 && listed === score[0] + score[1];
}

const ofKind = (moments: Moment[], kind: MomentKind) => moments.filter((moment) => moment.kind === kind).sort(byTime);
const timed = ({ marks, crowd }: Reports) => [...marks, ...(crowd ? [crowd] : [])].sort(byTime)[0];

function mismatch(one: Moment, other: Moment, apartMs: number): number | undefined {
  const apart = Math.abs(msOf(one) - msOf(other)) / (isWhistle(one.kind) ? APART_MS.whistle : apartMs);
  if (apart > 1) return undefined;
  // The crowd can name the wrong player or side, so these only choose between candidates.
  const sides = one.side && other.side && one.side !== other.side;
  const players = one.player && other.player && !isSamePlayer(one.player, other.player);
  return 0.4 * apart + (sides ? 0.25 : 0) + (players ? 0.15 : 0) + (one.status === other.status ? 0 : 0.2);
}

function withMarks(detected: Moment[], marked: Moment[]): Reports[] {
  const presses: Reports[] = [];
  for (const mark of marked) {
    const last = presses.at(-1)?.marks;
    if (last && msOf(mark) - msOf(last[0]!) <= DOUBLE_PRESS_MS) last.push(mark);
    else presses.push({ marks: [mark] });
  }
  const pairs = pairUp(detected, presses, (crowd, { marks }) => mismatch(crowd, marks[0]!, APART_MS.mark));
  for (const [crowd, reports] of pairs) reports.crowd = crowd;
  const unmarked = detected.filter((crowd) => !pairs.has(crowd)).map((crowd) => ({ crowd, marks: [] }));
  return [...presses, ...unmarked].sort((a, b) => byTime(timed(a)!, timed(b)!));
}

function withFeed(match: Match, seen: Reports[]): Reports[] {
  if (!match.kickoff) return seen;
  const kickoffMs = Date.parse(match.kickoff);
  const { restartMs } = periodsOf(
    kickoffMs,
    match.events,
    seen.map((reports) => timed(reports)!),
  );
  const ids = new Map<string, number>();
  const fed = inMatchOrder(match.events).map((event) => ({
    isLate: event.minute > 45,
    moment: feedMoment(event, eventTimeMs(event, kickoffMs, restartMs), ids),
  }));

  const lagsMs: [first: number[], second: number[]] = [[], []];
  const unseen = MomentKind.options.flatMap((kind) => {
    const events = fed.filter(({ moment }) => moment.kind === kind);
    const candidates = seen.filter((reports) => timed(reports)!.kind === kind);
    const pairs = pairUp(events, candidates, ({ moment, isLate }, reports) =>
      mismatch(moment, timed(reports)!, isLate ? APART_MS.secondHalf : APART_MS.firstHalf),
    );
    for (const [{ moment, isLate }, reports] of pairs) {
      reports.feed = moment;
      if (kind === 'goal') lagsMs[isLate ? 1 : 0].push(msOf(timed(reports)!) - msOf(moment));
    }
    return events.filter((event) => !pairs.has(event));
  });
  // The goals that the crowd has timed show how late each half ran.
  const lagMs = lagsMs.map((lags) => lags.sort((a, b) => a - b)[Math.floor(lags.length / 2)] ?? 0);
  const shifted = unseen.map(({ moment, isLate }): Reports => {
    const goal = seen.find(({ feed }) => moment.kind === 'penalty' && feed?.kind === 'goal' && feed.at === moment.at);
    const at = goal ? timed(goal)!.at : new Date(msOf(moment) + lagMs[isLate ? 1 : 0]!).toISOString();
    return { feed: { ...moment, at, detectedAt: at }, marks: [] };
  });
  return [...seen, ...shifted];
}

function feedMoment(
  { kind, minute, addedMinutes, side, player }: MatchEvent,
  atMs: number,
  ids: Map<string, number>,
): Moment {
  const id = [kind, addedMinutes ? `${minute}.${addedMinutes}` : minute, ...(side ? [side] : [])].join('-');
  const count = (ids.get(id) ?? 0) + 1;
  ids.set(id, count);
  const at = new Date(atMs).toISOString();
  return { id: count > 1 ? `${id}-${count}` : id, kind, at, detectedAt: at, source: 'feed', side, player };
}

function merged(match: Match, reports: Reports, knownIds: Set<string>): Moment {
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
  return {
    id: (byAge.find(({ id }) => knownIds.has(id)) ?? byAge[0]!).id,
    kind: byAge[0]!.kind,
    at: (timed(reports) ?? feed!).at,
    detectedAt: (seen[0] ?? feed!).detectedAt,
    source: byAge[0]!.source,
    ...(side && { team: match[side].name, side }),
    ...(player && { player }),
    ...(status && { status }),
  };
}
