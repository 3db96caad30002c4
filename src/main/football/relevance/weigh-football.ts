import { CUE } from './lexicon.ts';
import { type LogOdds, quoted, type Setting } from './log-odds.ts';
import type { Reading } from './reading.ts';
import { isFamiliar, isLearnt, type StreamMemory } from './stream-memory.ts';

const SHORT_POST = 8;

/** Adds up the log-odds that the post is about football. A post about Chelsea the district scores low. */
export function weighFootball(logOdds: LogOdds, reading: Reading, setting: Setting, memory: StreamMemory): void {
  const { fixture, added, tag, name, shared, player, hint, other, place, elsewhere, business } = reading;
  if (setting.isDedicated) return logOdds.settle(true, "From the match's own thread or chat");
  if (added) return logOdds.settle(true, `Has your term ${quoted(added)}`);
  logOdds.add('unsaid');
  addNames(logOdds, reading);
  addWords(logOdds, reading);
  addCircumstances(logOdds, reading, setting, memory);

  if (elsewhere) {
    logOdds.add('otherSubject', `Talks of something else: ${quoted(elsewhere)}`, Math.min(reading.elsewhereWords, 3));
  }
  if (fixture || reading.namesBoth) return;
  if (place && !tag) logOdds.add('place', `${place.label} reads as the place`);
  if (business && !(reading.cues & CUE.goal)) logOdds.add('clubNews', `Club news, not this match: ${quoted(business)}`);
  if (reading.cues & CUE.tournament) logOdds.add('tournament', 'Talks of the tournament');
  const hasSubject =
    tag ?? name ?? shared ?? player ?? hint ?? other ?? reading.scoreline ?? reading.unnamed.find(isLearnt);
  if (setting.hasLink && !hasSubject && !setting.author?.ours)
    logOdds.add('behindLink', 'What it is about is behind a link');
  if (setting.timing === 'far') logOdds.add('daysAway', 'Posted days from the match');
}

function addNames(logOdds: LogOdds, reading: Reading): void {
  const { fixture, tag, name, shared, player, hint, other } = reading;
  if (fixture) logOdds.add('fixtureTag', `Has the match's tag, ${fixture.label}`);
  if (reading.namesBoth) logOdds.add('bothTeams', 'Names both teams');
  else if (tag) logOdds.add('teamTag', `Names ${tag.label}`);
  else if (name) logOdds.add('teamName', `Names ${name.label}`);
  // Another team's name still shows that the post is football. `weighMatch` counts it against.
  else if (other) logOdds.add(reading.otherTagged ? 'teamTag' : 'teamName');
  else if (shared) logOdds.add('sharedName', `Names ${shared.label}`);
  else if (hint) logOdds.add('hint', `Says ${quoted(hint)}`);
  // A player shares the weight of a team's tag: the training matches have no squads.
  if (player) logOdds.add('teamTag', `Names ${player.label}`);
}

function addWords(logOdds: LogOdds, reading: Reading): void {
  const { football, unnamed } = reading;
  const hasName = (reading.name ?? reading.shared ?? reading.place) !== undefined;
  const learnt = unnamed.find(isLearnt);
  if (learnt) {
    logOdds.add(
      hasName ? 'learntTermBesideName' : 'learntTerm',
      `Says ${quoted(learnt)}, learnt from this match's posts`,
    );
  }
  if (football) logOdds.add('footballWord', `Talks football: ${quoted(football)}`);
  if (reading.footballWords > 1) logOdds.add('secondFootballWord');
  if (reading.playWords) logOdds.add('playWords', 'Talks of play', Math.min(reading.playWords, 3));
  if (reading.scoreline) logOdds.add('score', 'Gives a score');
  if (hasName) return;
  const telling = unnamed.filter((term) => !(term.cues & CUE.common));
  const familiar = telling.filter(isFamiliar).length;
  if (familiar > 0 && familiar >= 0.7 * telling.length)
    logOdds.add('crowdsWords', "Uses the words of this match's crowd");
}

function addCircumstances(logOdds: LogOdds, reading: Reading, setting: Setting, memory: StreamMemory): void {
  const { timing, author, bioTeam, justAfter } = setting;
  // A bio shares the weight of a known author: the training matches have too few bios.
  if (author?.ours) logOdds.add('knownAuthor', 'The author has posted about this match');
  else if (bioTeam) logOdds.add('knownAuthor', `The author's bio names ${bioTeam}`);
  if (timing !== 'live' || reading.place) return;

  const isBrief = reading.tokens.length <= SHORT_POST;
  const isReaction = reading.stretched || (reading.cues & CUE.reaction) !== 0;
  if (isReaction && isBrief && (author?.ours || bioTeam)) logOdds.add('fansReaction', "Reads as a fan's reaction");
  if (justAfter && (isBrief || isReaction)) logOdds.add('justAfter', `Just after ${justAfter}`);
  else if (memory.isBusy) logOdds.add('busy');
}
