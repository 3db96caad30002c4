import type { Reading } from './reading.ts';
import { isLearnt, isNameLike, logit, type StreamMemory } from './stream-memory.ts';
import { quoted, type Setting, Tally } from './tally.ts';
import type { Term } from './term.ts';

/** Given that it is football, is it this match? This is what holds the other match's goal. */
export function weighMatch(reading: Reading, setting: Setting, memory: StreamMemory): Tally {
  const { fixture, added, tag, name, player, hint, other } = reading;
  if (fixture || added || reading.namesBoth) return new Tally(5);

  const isNamed = (tag ?? name ?? player) !== undefined;
  const tally = new Tally(isNamed ? 3.5 : 0.3);
  if (!isNamed) {
    tally.prior = Math.min(logit(memory.share), other ? 0 : 2.5);
    tally.add(tally.prior, tally.prior < 0 ? 'Most of the talk just now is of other matches' : undefined);
    if (setting.scoreFits === true) tally.add(1.5, "Gives this match's score");
    if (setting.scoreFits === false) tally.add(-3, "Gives a score that is not this match's");
  }
  if (hint) tally.add(0.7);
  if (reading.otherFixture) tally.add(isNamed ? -4 : -6, "Gives another match's teams or score");
  else if (other) {
    // Chants such as #COYB are shared, so another club's tag outweighs a lone tag of ours.
    const isOutweighed = !isNamed || (reading.otherTagged && !name && !player && reading.ownNames === 1);
    tally.add(isOutweighed ? -5 : -1.5, `Names ${other.label}, not in this match`);
  }
  addLearntWords(tally, reading, memory, isNamed || reading.otherFixture ? 0.3 : 1);
  addAuthor(tally, setting, isNamed ? 0.3 : 1);
  return tally;
}

/** The words of one post tell much the same story, so only the strongest each way counts in full. */
function addLearntWords(tally: Tally, { unnamed }: Reading, memory: StreamMemory, trust: number): void {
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
  tally.add(0.2 * trust * rest);
  const { for: best, against: worst } = strongest;
  const isWorthNaming = (term?: Term): term is Term => term !== undefined && isNameLike(term) && !isLearnt(term);
  tally.add(trust * best.pull, isWorthNaming(best.term) ? `${quoted(best.term)} goes with this match` : undefined);
  tally.add(
    trust * worst.pull,
    isWorthNaming(worst.term) ? `${quoted(worst.term)} goes with other matches` : undefined,
  );
}

function addAuthor(tally: Tally, { author, bioTeam }: Setting, doubtsCount: number): void {
  if (!author) return tally.add(bioTeam ? 2 : 0);
  // Reporters cover many matches, so a record elsewhere counts for only so much.
  const lean = Math.max(-2, Math.log((author.ours + 0.1) / (author.others + 0.1)));
  if (lean > 0) tally.add(lean);
  else tally.add(lean * doubtsCount, 'The author has posted about other matches');
}
