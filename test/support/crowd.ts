import { atMinute, post } from './core.ts';

let lastId = 1000;

/** One post from each of the fans numbered from `first`. */
export const fans = (count, text, { first = 0, minute = 10, ...fields } = {}) =>
  Array.from({ length: count }, (_, at) =>
    post(++lastId, text, {
      createdAt: atMinute(minute),
      author: { handle: `supporter_${first + at}`, name: 'A Supporter' },
      ...fields,
    }),
  );

export const POLL = {
  question: 'Who has been best?',
  options: [
    { label: 'Saka', terms: ['#VoteSaka', 'saka'] },
    { label: 'Wilson', terms: ['#VoteWilson'] },
  ],
  from: 'kick-off',
};

export const FOR_SAKA = 'What a brilliant game Saka is having for Arsenal today #VoteSaka';
export const FOR_WILSON = 'Wilson has been awful for Newcastle against Arsenal, so sad and poor #VoteWilson';

/** Thirty votes for Saka, and ten for Wilson. */
export const votes = () => [...fans(30, FOR_SAKA), ...fans(10, FOR_WILSON, { first: 30 })];

/** For 30 minutes each side's fans post every five. Arsenal's are glum until the 17th, and Newcastle's after it. */
export const turningMatch = () =>
  [0, 5, 10, 15, 20, 25, 30].flatMap((minute) => {
    const [glad, glum] = ['Brilliant, I love this from', 'Awful, so sad and poor from'];
    return [
      ...fans(30, `${minute > 17 ? glad : glum} Arsenal in this match #AFC`, { minute, first: 100 }),
      ...fans(30, `${minute > 17 ? glum : glad} Newcastle in this match #NUFC`, { minute, first: 200 }),
    ];
  });

export async function setSquads({ call }, matchId, home, away) {
  const { match } = await call('match', { matchId });
  const squads = { home: { ...match.home, squad: home }, away: { ...match.away, squad: away } };
  await call('matches/update', { matchId, base: match, match: { ...match, ...squads } });
}
