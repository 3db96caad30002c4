import { CUE } from './lexicon.ts';
import { quoted, type Setting, LogOdds } from './log-odds.ts';
import type { Reading } from './reading.ts';
import { isFamiliar, isLearnt, type StreamMemory } from './stream-memory.ts';

const SHORT_POST = 8;

/** The log-odds that the post is about football. A post about Chelsea the district scores low. */
export function weighFootball(reading: Reading, setting: Setting, memory: StreamMemory): LogOdds {
  const logOdds = new LogOdds(-1.5);
  if (setting.isDedicated) {
    logOdds.add(7, "From the match's own thread or chat");
    return logOdds;
  }
  addNames(logOdds, reading, setting);
  addWords(logOdds, reading);
  addCircumstances(logOdds, reading, setting, memory);

  const { fixture, added, tag, name, place, elsewhere, business } = reading;
  if (elsewhere)
    logOdds.add(-1.3 * Math.min(reading.elsewhereWords, 3), `Talks of something else: ${quoted(elsewhere)}`);
  if (fixture || added || reading.namesBoth) return logOdds;
  if (place && !tag) logOdds.add(name ? -1.5 : -1, `${place.label} reads as the place`);
  if (business && !(reading.cues & CUE.goal)) logOdds.add(-3.5, `Club news, not this match: ${quoted(business)}`);
  const hasSubject =
    tag ??
    name ??
    reading.shared ??
    reading.player ??
    reading.hint ??
    reading.other ??
    reading.scoreline ??
    reading.unnamed.find(isLearnt);
  if (setting.hasLink && !hasSubject && !setting.author?.ours) logOdds.add(-2.2, 'What it is about is behind a link');
  if (setting.isOtherGame) logOdds.add(-3.5, "Is not about this side of the men's and women's game");
  if (setting.timing === 'far') logOdds.add(-1.5, 'Posted days from the match');
  return logOdds;
}

function addNames(logOdds: LogOdds, reading: Reading, { timing }: Setting): void {
  const { fixture, added, tag, name, player, hint, other } = reading;
  if (added) logOdds.add(6, `Has your term ${quoted(added)}`);
  if (fixture) logOdds.add(5, `Has the match's tag, ${fixture.label}`);
  if (reading.namesBoth) logOdds.add(3, 'Names both teams');
  else if (tag) logOdds.add(3, `Names ${tag.label}`);
  else if (name) logOdds.add(timing === 'live' ? 2 : 1.6, `Names ${name.label}`);
  else if (reading.shared) logOdds.add(1, `Names ${reading.shared.label}`);
  else if (hint) logOdds.add(0.8, `Says ${quoted(hint)}`);
  if (player) logOdds.add(2.5, `Names ${player.label}`);
  if (other) logOdds.add(1.6);
}

function addWords(logOdds: LogOdds, reading: Reading): void {
  const { name, place, football, unnamed } = reading;
  const learnt = unnamed.find(isLearnt);
  if (learnt) logOdds.add(name || place ? 0.8 : 1.7, `Says ${quoted(learnt)}, learnt from this match's posts`);
  if (football) logOdds.add(Math.min(reading.footballWords, 2) + 1, `Talks football: ${quoted(football)}`);
  if (reading.playWords) logOdds.add(Math.min(reading.playWords, 3) * 0.6, 'Talks of play');
  if (reading.scoreline) logOdds.add(2, 'Gives a score');
  if (name || place) return;
  const telling = unnamed.filter((term) => !(term.cues & CUE.common));
  const familiar = telling.filter(isFamiliar).length;
  if (familiar > 0 && familiar >= 0.7 * telling.length) logOdds.add(1.3, "Uses the words of this match's crowd");
}

function addCircumstances(logOdds: LogOdds, reading: Reading, setting: Setting, memory: StreamMemory): void {
  const { timing, author, bioTeam, justAfter } = setting;
  if (author?.ours) logOdds.add(timing === 'live' ? 1.2 : 0.9, 'The author has posted about this match');
  else if (bioTeam) logOdds.add(0.9, `The author's bio names ${bioTeam}`);
  if (timing !== 'live' || reading.place) return;

  const isBrief = reading.tokens.length <= SHORT_POST;
  const isReaction = reading.stretched || (reading.cues & CUE.reaction) !== 0;
  if (isReaction) logOdds.add(isBrief ? 0.9 : 0.4, 'Reads as a reaction');
  if (justAfter && (isBrief || isReaction)) logOdds.add(isReaction ? 0.7 : 0.4, `Just after ${justAfter}`);
  else if (memory.isBusy) logOdds.add(0.25);
}
