import { quoted, type Setting, LogOdds } from './log-odds.ts';
import type { Reading } from './reading.ts';
import { isLearnt, isNameLike, logit, type StreamMemory } from './stream-memory.ts';
import type { Term } from './term.ts';

/** The log-odds that a football post is about this match. A goal in another match scores low. */
export function weighMatch(reading: Reading, setting: Setting, memory: StreamMemory): LogOdds {
  const { fixture, added, tag, name, player, hint, other } = reading;
  if (setting.isDedicated || fixture || added || reading.namesBoth) return new LogOdds(5);

  const isNamed = (tag ?? name ?? reading.shared ?? player) !== undefined;
  const logOdds = new LogOdds(isNamed ? 3.5 : 0.3);
  if (!isNamed) {
    logOdds.prior = Math.min(logit(memory.share), other ? 0 : 2.5);
    logOdds.add(logOdds.prior, logOdds.prior < 0 ? 'Most of the talk just now is of other matches' : undefined);
    if (setting.scoreFits === true) logOdds.add(1.5, "Gives this match's score");
    if (setting.scoreFits === false) logOdds.add(-3, "Gives a score that is not this match's");
  }
  if (hint) logOdds.add(0.7);
  if (reading.otherFixture) logOdds.add(isNamed ? -4 : -6, "Gives another match's teams or score");
  else if (other) {
    // Chants such as #COYB are shared, so another club's tag outweighs a lone tag of ours.
    const isOutweighed = !isNamed || (reading.otherTagged && !name && !player && reading.ownNames === 1);
    logOdds.add(isOutweighed ? -5 : -1.5, `Names ${other.label}, not in this match`);
  }
  addLearntWords(logOdds, reading, memory, isNamed || reading.otherFixture ? 0.3 : 1);
  addAuthor(logOdds, setting, isNamed ? 0.3 : 1);
  return logOdds;
}

/** The words of one post are correlated, so only the strongest each way counts in full. */
function addLearntWords(logOdds: LogOdds, { unnamed }: Reading, memory: StreamMemory, trust: number): void {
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
  logOdds.add(0.2 * trust * rest);
  const { for: best, against: worst } = strongest;
  const isWorthNaming = (term?: Term): term is Term => term !== undefined && isNameLike(term) && !isLearnt(term);
  logOdds.add(trust * best.pull, isWorthNaming(best.term) ? `${quoted(best.term)} goes with this match` : undefined);
  logOdds.add(
    trust * worst.pull,
    isWorthNaming(worst.term) ? `${quoted(worst.term)} goes with other matches` : undefined,
  );
}

function addAuthor(logOdds: LogOdds, { author, bioTeam }: Setting, weightAgainst: number): void {
  if (!author) return logOdds.add(bioTeam ? 2 : 0);
  // Reporters cover many matches, so a record elsewhere counts for only so much.
  const lean = Math.max(-2, Math.log((author.ours + 0.1) / (author.others + 0.1)));
  if (lean > 0) logOdds.add(lean);
  else logOdds.add(lean * weightAgainst, 'The author has posted about other matches');
}
