import { type LogOdds, quoted, type Setting } from './log-odds.ts';
import type { Reading } from './reading.ts';
import { isLearnt, isNameLike, logit, type StreamMemory } from './stream-memory.ts';
import type { Term } from './term.ts';

/** The words of one post are correlated, so all but the strongest each way count for this share. */
const ECHO = 0.2;

/** Adds up the log-odds that a football post is about this match. A goal in another match scores low. */
export function weighMatch(logOdds: LogOdds, reading: Reading, setting: Setting, memory: StreamMemory): void {
  const { fixture, added, tag, name, shared, player, hint, other } = reading;
  if (setting.isDedicated || fixture || added || reading.namesBoth) return logOdds.settle(true);
  if (setting.otherGame) return logOdds.settle(false, `Talks of the ${setting.otherGame} game`);

  // Chants such as #COYB are shared, so another club's tag outweighs a lone tag of ours.
  const isNamed =
    (name ?? shared ?? player) !== undefined || (tag !== undefined && !(reading.otherTagged && reading.ownNames === 1));
  if (isNamed) logOdds.add('ourName');
  else {
    const share = Math.min(logit(memory.share), other ? 0 : 2.5);
    logOdds.prior = logOdds.add(
      'shareOfTalk',
      share < 0 ? 'Most of the talk just now is of other matches' : undefined,
      share,
    );
    if (setting.scoreFits === true) logOdds.add('ourScore', "Gives this match's score");
    if (setting.scoreFits === false) logOdds.add('otherScore', "Gives a score that is not this match's");
  }
  if (hint) logOdds.add('ourHint');
  if (reading.otherFixture) logOdds.add('otherFixture', "Gives another match's teams or score");
  if (other) {
    const reason = reading.otherFixture ? undefined : `Names ${other.label}, not in this match`;
    logOdds.add(isNamed ? 'otherTeamBesideName' : 'otherTeam', reason);
  }
  addLearntWords(logOdds, reading, memory, isNamed || reading.otherFixture);
  addAuthor(logOdds, setting, isNamed);
}

function addLearntWords(logOdds: LogOdds, { unnamed }: Reading, memory: StreamMemory, isNamed: boolean): void {
  const strongest: Record<'for' | 'against', { term?: Term; pull: number }> = {
    for: { pull: 0 },
    against: { pull: 0 },
  };
  let rest = 0;
  for (const term of unnamed) {
    const pull = memory.pull(term);
    const held = pull > 0 ? strongest.for : strongest.against;
    if (Math.abs(pull) > Math.abs(held.pull)) {
      rest += held.pull;
      held.term = term;
      held.pull = pull;
    } else rest += pull;
  }
  const feature = isNamed ? 'wordsWithUsBesideName' : 'wordsWithUs';
  const addWord = ({ term, pull }: { term?: Term; pull: number }, whose: string) => {
    const isWorthNaming = term !== undefined && isNameLike(term) && !isLearnt(term);
    logOdds.add(feature, isWorthNaming ? `${quoted(term)} goes with ${whose}` : undefined, pull);
  };
  logOdds.add(feature, undefined, ECHO * rest);
  addWord(strongest.for, 'this match');
  addWord(strongest.against, 'other matches');
}

/** A bio that names a team counts as one post about the match. */
function addAuthor(logOdds: LogOdds, { author, bioTeam }: Setting, isNamed: boolean): void {
  const { ours, others } = author ?? { ours: bioTeam ? 1 : 0, others: 0 };
  // Reporters cover many matches, so a record elsewhere counts for only so much.
  const lean = Math.max(-2, Math.log((ours + 0.1) / (others + 0.1)));
  if (lean >= 0) logOdds.add('authorWithUs', undefined, lean);
  else
    logOdds.add(
      isNamed ? 'authorWithOthersBesideName' : 'authorWithOthers',
      'The author has posted about other matches',
      -lean,
    );
}
