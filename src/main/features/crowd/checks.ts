import type { CrowdSubject } from '../../../shared/contract/crowd.ts';
import { type Crowd, crowdTitle } from '../../../shared/crowd.ts';
import { matchClock } from '../../../shared/match-clock.ts';
import { Side, standingGoals } from '../../../shared/match.ts';
import type { Services } from '../../live/services.ts';
import type { CrowdStore } from './crowd-store.ts';
import { squadsOf } from './players.ts';
import type { Wording } from './wording.ts';

/** A crowd graphic may air at any hour, so it has no term of any tier. */
export const hasListedTerm = ({ engine }: Services, text: string) =>
  engine.scorer.terms.check({ id: 'graphic', text }).tier > 0;

/** The goals that stand, as on the console's scoreboard. */
export function goalsOf({ matches, moments }: Services, matchId: number) {
  const [{ match }, all] = [matches.get(matchId), moments.list(matchId)];
  return standingGoals(all)
    .map(({ at, side, source }) => ({ atMs: Date.parse(at), side, source }))
    .map((goal) => ({ ...goal, minute: matchClock(match, all, goal.atMs) ?? '' }));
}

function wordsOn(crowd: Crowd): string[] {
  return [
    crowdTitle(crowd),
    ...Object.values(crowd.teams),
    ...(crowd.kind === 'players' ? crowd.players.map(({ name }) => name) : []),
    ...(crowd.kind === 'poll' ? crowd.options.flatMap(({ label, term }) => [label, term]) : []),
  ];
}

export function termFault(services: Services, words: string[]): string | undefined {
  const listed = words.find((text) => hasListedTerm(services, text));
  return listed && `“${listed}” has a word on the term list.`;
}

export const whyHeld = (held: string[]) =>
  held.length > 0 ? `Its words are held (${held.join(', ')}). A reviewer or a producer can release them.` : undefined;

export const matchOf = (store: CrowdStore, subject: CrowdSubject) =>
  subject.kind === 'poll' ? store.findPoll(subject.pollId)?.matchId : subject.matchId;

/** Why a graphic that was counted earlier is not true or fit now. It never waits, so that a take can ask. */
export function whyWrong(
  services: Services,
  store: CrowdStore,
  wording: Wording,
  subject: CrowdSubject,
  crowd: Crowd,
): string | undefined {
  const matchId = matchOf(store, subject);
  if (matchId === undefined) return 'The poll has been deleted.';
  if (!services.matches.has(matchId)) return 'Its match has been deleted.';
  const { match } = services.matches.get(matchId);
  if (Side.options.some((side) => match[side].shortName !== crowd.teams[side])) return 'Its teams have changed.';
  const isOpen = subject.kind === 'poll' && store.poll(subject.pollId).closedMs === undefined;
  if (crowd.kind === 'poll' && isOpen && !crowd.isOpen) return 'The poll has been opened again.';
  if (crowd.kind === 'mood') {
    const goals = goalsOf(services, matchId);
    const unplaced = goals.find(({ side }) => !side);
    if (unplaced) return `The goal at ${unplaced.minute} has no side. Correct it or dismiss it on the timeline.`;
    const scorers = (list: { side?: Side }[]) => list.map(({ side }) => side).join();
    if (scorers(goals) !== scorers(crowd.goals)) return 'The score has changed since it was counted.';
  }
  if (crowd.kind === 'players') {
    const squads = squadsOf(match);
    for (const { name, side } of crowd.players) {
      if (store.isStruck(matchId, name)) return `${name} has been struck.`;
      if (!squads.some((listed) => listed.name === name && listed.side === side)) return `${name} has left the squad.`;
    }
  }
  const held = subject.kind === 'poll' ? wording.holdsOn(store.poll(subject.pollId)) : [];
  return termFault(services, wordsOn(crowd)) ?? whyHeld(held);
}
