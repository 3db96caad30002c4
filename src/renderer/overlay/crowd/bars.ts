import { box } from '../../../shared/air-layout.ts';
import { type PlayerTable, type PollResult, percentOf } from '../../../shared/crowd.ts';
import { count } from '../../text/format.ts';
import { type Fitted, element, words } from '../elements.ts';

/** Leaves room for the percentage. */
const ANSWER_SHARE = 0.8;

function sized(made: HTMLElement, share: number) {
  made.style.width = `${100 * share}%`;
  return made;
}

/** Each bar shows how those who named the player spoke of them. */
export function drawPlayers({ players, teams }: PlayerTable, nameWidth: number, fitted: Fitted[]) {
  const rows = players.map(({ name, side, voices, positive, negative }, at) => {
    const [who, team] = [words('player', name)!, words('team', teams[side])!];
    fitted.push([who, box(nameWidth, 58, 42, 20)], [team, box(nameWidth, 34, 24, 18)]);
    const parts = Object.entries({ positive, neutral: voices - positive - negative, negative })
      .filter(([, part]) => part > 0)
      .map(([mood, part]) => sized(element(mood), part / voices));
    return element(
      'row',
      element('rank', String(at + 1)),
      element('who', who, team),
      element(
        'talk',
        element('bar', ...parts),
        element('shares', `${percentOf(positive, voices)} positive · ${percentOf(negative, voices)} negative`),
      ),
      element('total', count(voices), element('unit', 'fans')),
    );
  });
  return element('rows', ...rows);
}

/** The answers keep their order, so that none jumps as the count moves. While it is open, each says how to vote. */
export function drawPoll({ options, voices, isOpen }: PollResult, width: number, fitted: Fitted[]) {
  const most = Math.max(...options.map(({ votes }) => votes));
  const rows = options.map(({ label, term, votes }) => {
    const isTermShown = isOpen && term.toLowerCase() !== label.toLowerCase();
    const answer = element('answer', words('label', label), isTermShown ? words('term', term) : undefined);
    fitted.push([answer, box(ANSWER_SHARE * width, 60, 42, 22)]);
    return element(
      votes === most ? 'row leading' : 'row',
      answer,
      element('track', sized(element('bar'), votes / voices)),
      element('total', percentOf(votes, voices)),
    );
  });
  return element('rows', ...rows);
}
