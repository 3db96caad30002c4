import type { Graphic } from '../../../shared/air.ts';
import { type Crowd, type MoodChart, crowdMatch, crowdTitle, percentOf } from '../../../shared/crowd.ts';
import { Side } from '../../../shared/match.ts';
import { moodOf } from '../../../shared/scores.ts';

function moodInWords({ teams, moods }: MoodChart, side: Side): string {
  const latest = moods[side].findLast((mood) => mood !== null);
  return `${teams[side]} fans ${latest === undefined ? 'too few to count' : `lately ${moodOf(latest)}`}`;
}

function figuresOf(crowd: Crowd): string[] {
  if (crowd.kind === 'mood') return Side.options.map((side) => moodInWords(crowd, side));
  if (crowd.kind === 'poll')
    return crowd.options.map(({ label, votes }) => `${label} ${percentOf(votes, crowd.voices)}`);
  return crowd.players.map(
    ({ name, voices, positive }) => `${name} ${voices} (${percentOf(positive, voices)} positive)`,
  );
}

/** Its `post` says it in words: for the log, for a presenter, and for any program that knows only posts. */
export function captioned(id: string, crowd: Crowd): Graphic {
  const text = `${figuresOf(crowd).join(', ')}. ${crowdMatch(crowd)}, from ${crowd.voices} fans.`;
  const post = { id, name: crowdTitle(crowd), handle: '', text, time: '', minute: crowd.minute };
  return { template: 'card', post, crowd };
}
