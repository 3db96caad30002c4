/** What speaks for a post, and against it. A fitted weight keeps its sign, so that the evidence always reads true. */
const FOR = [
  // Is it football?
  'fixtureTag',
  'bothTeams',
  'teamTag',
  'teamName',
  'sharedName',
  'hint',
  'learntTerm',
  'learntTermBesideName',
  'footballWord',
  'secondFootballWord',
  'playWords',
  'score',
  'crowdsWords',
  'knownAuthor',
  'fansReaction',
  'justAfter',
  'busy',
  'foreignAmongFootball',
  // Is it this match?
  'ourName',
  'ourHint',
  'shareOfTalk',
  'ourScore',
  'wordsWithUs',
  'wordsWithUsBesideName',
  'authorWithUs',
] as const;

const AGAINST = [
  // Is it football?
  'unsaid',
  'otherSubject',
  'place',
  'clubNews',
  'tournament',
  'behindLink',
  'daysAway',
  // Is it this match?
  'otherScore',
  'otherFixture',
  'otherTeam',
  'otherTeamBesideName',
  'authorWithOthers',
  'authorWithOthersBesideName',
] as const;

export type Feature = (typeof FOR)[number] | (typeof AGAINST)[number];

export const SIGNS: ReadonlyMap<Feature, number> = new Map<Feature, number>([
  ...FOR.map((feature) => [feature, 1] as const),
  ...AGAINST.map((feature) => [feature, -1] as const),
]);
