/** Ten meetings, of which the first is `MATCH`. */
export const SATURDAY = [
  ['Arsenal', 'Newcastle United'],
  ['Chelsea', 'Burnley'],
  ['Everton', 'Fulham'],
  ['Liverpool', 'Southampton'],
  ['Brentford', 'Watford'],
  ['Leeds United', 'Bournemouth'],
  ['Aston Villa', 'Sunderland'],
  ['Crystal Palace', 'Middlesbrough'],
  ['Tottenham Hotspur', 'Norwich City'],
  ['West Ham United', 'Stoke City'],
];

/** Stores the first few of them, or finds them, and gives their ids. */
export async function createMatches({ call }, count, kickoff) {
  const ids = [];
  for (const [home, away] of SATURDAY.slice(0, count))
    ids.push((await call('matches/create', { match: { home, away, kickoff } })).id);
  return ids;
}

export const postIdsIn = ({ services }, matchId) =>
  services.db.column('SELECT id FROM match_posts JOIN posts USING (key) WHERE match = ? ORDER BY id', matchId);
