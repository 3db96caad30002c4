import { type Match, type Side, type Team, otherSide } from '../../../shared/match.ts';
import { InputError } from '../../base/errors.ts';
import { isWomens, knownTeam, nameKey, parentName } from './known-teams.ts';

const identityOf = ({ name }: Team) =>
  `${nameKey(knownTeam(name)?.name ?? parentName(name))}${isWomens(name) ? ' women' : ''}`;

/** "Spurs" is "Tottenham Hotspur FC". */
export const isSameTeam = (one: Team, other: Team) => identityOf(one) === identityOf(other);

export const hasSameTeams = (one: Match, other: Match) =>
  isSameTeam(one.home, other.home) && isSameTeam(one.away, other.away);

export function checkOpponents({ home, away }: Record<Side, Team>) {
  if (isSameTeam(home, away)) throw new InputError(`${home.name} cannot play itself: name two teams.`);
}

/** No hashtag or handle has a space, so "#afc @Arsenal" is two. */
export const splitTags = (typed: string[]) =>
  [...new Set(typed.flatMap((tags) => tags.split(/[\s,#@]+/)))].filter(Boolean).slice(0, 200);

/** An event, moment or correction, as it reads once home and away have changed places. */
export const onOtherSide = <Sided extends { side?: Side | null }>(sided: Sided): Sided =>
  sided.side ? { ...sided, side: otherSide(sided.side) } : sided;

/** Home and away change places, and each team keeps its events and its goals. */
export const swapSides = ({ home, away, events, score, isSwapped, ...rest }: Match): Match => ({
  ...rest,
  ...(!isSwapped && { isSwapped: true }),
  home: away,
  away: home,
  events: events.map(onOtherSide),
  ...(score && { score: [score[1], score[0]] }),
});
