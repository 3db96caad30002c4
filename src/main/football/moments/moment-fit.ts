import { SECOND_MS } from '../../../shared/durations.ts';
import { type Match, type Moment, type MomentKind, WHISTLES, standingGoals } from '../../../shared/match.ts';
import { type Post, timeOf } from '../../../shared/post.ts';
import { playerWords } from '../matches/players.ts';
import { CUE } from '../relevance/lexicon.ts';
import { matchVocabulary } from '../relevance/match-vocabulary.ts';
import { Reading } from '../relevance/reading.ts';
import type { Token } from '../relevance/term.ts';
import type { Vocabulary } from '../relevance/vocabulary.ts';

const LASTS_MS = 300 * SECOND_MS;
/** For this long after a big moment, an outburst needs no subject. */
const OUTBURST_MS = 90 * SECOND_MS;
/** For this long after a goal, the crowd may still be posting about one just before it. */
const OVERLAP_MS = 40 * SECOND_MS;
/** A penalty or a red card this soon after a goal is part of the same incident, or was listed in the same minute. */
const SAME_INCIDENT_MS = 60 * SECOND_MS;
const SHORT_POST = 8;

const KEYWORDS: Record<MomentKind, number> = {
  goal: CUE.goal | CUE.finish,
  penalty: CUE.penalty,
  'red-card': CUE.redCard | CUE.tenMen,
  'yellow-card': CUE.yellowCard,
  substitution: CUE.substitution,
  var: CUE.var | CUE.disallowed,
  'half-time': CUE.halfTime,
  'full-time': CUE.fullTime,
  'extra-time': CUE.extraTime,
  'shoot-out': CUE.shootOut | CUE.penalty,
  other: 0,
};
const ANY_KEYWORD = Object.values(KEYWORDS).reduce((all, cue) => all | cue);
const MINOR: MomentKind[] = ['yellow-card', 'substitution'];
/** These have no one subject: everything said just then is about them. */
const OPEN: MomentKind[] = [...WHISTLES, 'other'];

/** A feed knows a moment only to the minute, unless the crowd or the editor has timed it. */
const isRough = (moment: Moment) => moment.source === 'feed' && moment.at === moment.detectedAt;
const othersOf = (moment: Moment, all: Moment[]) =>
  all.filter(({ id, status }) => id !== moment.id && status !== 'dismissed');

/** From just before a moment until talk of it dies down, or the next of its kind takes over. */
export function momentSpan(moment: Moment, all: Moment[]): { fromMs: number; toMs: number } {
  const atMs = Date.parse(moment.at);
  // An editor marks a moment after seeing it.
  const leadMs = (isRough(moment) ? 90 : moment.source === 'editor' ? 30 : 5) * SECOND_MS;
  const lastsMs = WHISTLES.includes(moment.kind) ? 3 * LASTS_MS : LASTS_MS;
  const rivalsMs = othersOf(moment, all)
    .filter(({ kind }) => kind === moment.kind && !MINOR.includes(kind))
    .map(({ at }) => Date.parse(at));
  return {
    fromMs: Math.max(atMs - leadMs, ...rivalsMs.filter((ms) => ms < atMs).map((ms) => (ms + atMs) / 2)),
    toMs: Math.min(atMs + lastsMs, ...rivalsMs.filter((ms) => ms > atMs)),
  };
}

/** Talk of a goal ends when a penalty or a red card takes the crowd's mind, and perhaps the scorer's name. */
function nextIncidentMs(goal: Moment, others: Moment[]): number {
  const incidents = others.filter(({ kind }) => kind === 'penalty' || kind === 'red-card');
  return Math.min(
    ...incidents.map(({ at }) => Date.parse(at)).filter((ms) => ms > Date.parse(goal.at) + SAME_INCIDENT_MS),
  );
}

const vocabularies = new WeakMap<Match, Vocabulary>();

/** Says whether a post is about a moment, by its time, keyword, players and score. */
export function momentFitter(match: Match, moment: Moment, all: Moment[]): (post: Post) => boolean {
  const vocabulary = vocabularies.get(match) ?? matchVocabulary(match);
  vocabularies.set(match, vocabulary);
  const { kind } = moment;
  const atMs = Date.parse(moment.at);
  const { fromMs, toMs } = momentSpan(moment, all);
  const others = othersOf(moment, all);
  const closesMs = kind === 'goal' ? Math.min(toMs, nextIncidentMs(moment, others)) : toMs;
  const goalsBefore = standingGoals(others).filter((other) => Date.parse(other.at) < atMs);
  const followsGoal = kind === 'goal' && goalsBefore.some(({ at }) => Date.parse(at) > atMs - LASTS_MS);
  const ownNames = moment.player ? playerWords(moment.player) : [];
  const earlierNames = others
    .filter((other) => !MINOR.includes(other.kind) && Date.parse(other.at) < toMs)
    .flatMap(({ player }) => (player ? playerWords(player) : []));
  const rivalNames = earlierNames.filter((name) => !ownNames.includes(name));
  const isSameScorer =
    ownNames.length === 0 || playerWords(goalsBefore.at(-1)?.player ?? '').some((name) => ownNames.includes(name));
  for (const name of [...ownNames, ...rivalNames]) vocabulary.define(name);

  function isAbout(reading: Reading, sinceMs: number): boolean {
    const { cues, scoreline, tokens } = reading;
    const hasKeyword = (cues & KEYWORDS[kind]) !== 0;
    const namesPlayer = mentions(reading, ownNames);
    if (reading.otherFixture && !reading.namesBoth) return false;
    if (OPEN.includes(kind)) return hasKeyword || sinceMs >= 0;
    if (MINOR.includes(kind)) return ownNames.length > 0 ? namesPlayer : hasKeyword;
    if (!namesPlayer && mentions(reading, rivalNames)) return false;

    if (kind === 'goal') {
      const goals = scoreline && scoreline.goals[0] + scoreline.goals[1];
      if (goals !== undefined && goals <= goalsBefore.length && !(cues & CUE.again && namesPlayer)) return false;
      if (goalsBefore.length > 0 && cues & CUE.opener) return false;
      if (cues & (CUE.halfTime | CUE.fullTime)) return false;
      if (goals === goalsBefore.length + 1) return true;
      if (followsGoal && sinceMs < OVERLAP_MS && !(cues & CUE.again) && (isSameScorer || !namesPlayer)) return false;
    }
    if (!hasKeyword && cues & ANY_KEYWORD) return false;
    if (namesPlayer) return hasKeyword || (sinceMs >= 0 && !(cues & CUE.unreal && tokens.length > SHORT_POST));
    if (hasKeyword) return kind !== 'goal' || (sinceMs < 2 * OUTBURST_MS && !(cues & CUE.unreal));
    return isOutburst(reading) && !isRough(moment) && sinceMs >= 0 && sinceMs < OUTBURST_MS;
  }

  return (post) => {
    const timeMs = timeOf(post);
    if (timeMs === undefined || timeMs < fromMs || timeMs > closesMs) return false;
    return isAbout(new Reading(vocabulary.read(post.text)), timeMs - atMs);
  };
}

/** Feeling and nothing else: "Brilliant!", "YESSS Arsenal". Any other word may be a subject of its own. */
function isOutburst({ tokens, player }: Reading): boolean {
  const words = tokens.filter(({ form, term }) => form !== 'tag' && !term.naming && !(term.cues & CUE.common));
  const isFeeling = ({ term, stretched }: Token) => stretched || (term.cues & CUE.reaction) !== 0;
  const isEmoji = ({ term }: Token) => !/\w/.test(term.key);
  if (player || tokens.length > SHORT_POST) return false;
  return (
    words.some((word) => isFeeling(word) && !isEmoji(word)) && words.every((word) => isFeeling(word) || isEmoji(word))
  );
}

/** "Laca", "Lacazette" and @LacazetteAlex all mention Lacazette. */
function mentions({ tokens }: Reading, names: string[]): boolean {
  return tokens.some(({ term: { key, cues }, form }) =>
    names.some((name) => {
      if (key === name) return !cues || form !== 'lower';
      if (form === 'tag' || key.includes(' ')) return name.length >= 4 && key.includes(name);
      return !cues && key.length >= 4 && name.length >= key.length + 3 && name.startsWith(key);
    }),
  );
}
