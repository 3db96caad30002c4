import type { Card } from '../../shared/contract/queues.ts';
import { type Match, type Moment, type MomentKind, matchTitle } from '../../shared/match.ts';
import type { HoldReason } from '../../shared/scores.ts';
import { dayOf } from './format.ts';

export const HOLD_LABELS: Record<HoldReason, { label: string; meaning: string }> = {
  truncated: { label: 'Cut short', meaning: 'The source gave only part of the text.' },
  language: { label: 'Not English', meaning: 'The filters cannot check it. Release it only if you can read it.' },
  repost: { label: 'Repost', meaning: 'It repeats someone else’s post.' },
  spam: { label: 'Spam', meaning: 'It reads as a promotion, or is a flood of tags.' },
  emote: { label: 'Emote', meaning: 'It has emotes, which would air as their names and not as pictures.' },
  sensitive: { label: 'Sensitive', meaning: 'Its network or author has marked, withheld or protected it.' },
  irrelevant: { label: 'Off topic', meaning: 'Too little ties it to this match.' },
  toxic: { label: 'Toxic', meaning: 'Its toxicity or hate score reaches the slider.' },
  swearing: { label: 'Swearing', meaning: 'It has a listed term above the allowed tier.' },
  risk: { label: 'Risk', meaning: 'It has a risk that is set to hold, or is about a watch topic.' },
  sentiment: { label: 'Mood', meaning: 'Its mood is switched off.' },
  blocked: { label: 'Blocked', meaning: 'Its author is blocked.' },
};

/** Why a card is held, with each risk by name, and the risks that only warn. */
export const cautionsOf = ({ held, flags }: Pick<Card, 'held' | 'flags'>) => [
  ...flags.map(({ label, meaning, action }) => ({
    label: `${action === 'hold' ? 'Held' : 'Warning'}: ${label}`,
    meaning: `${meaning}.`,
    isGrave: action === 'hold',
  })),
  ...held
    .filter((reason) => reason !== 'risk')
    .map((reason) => ({ ...HOLD_LABELS[reason], label: `Held: ${HOLD_LABELS[reason].label}`, isGrave: false })),
];

export const MOMENT_LABELS: Record<MomentKind, string> = {
  goal: 'Goal',
  penalty: 'Penalty',
  'red-card': 'Red card',
  'yellow-card': 'Yellow card',
  substitution: 'Substitution',
  var: 'VAR',
  'half-time': 'Half-time',
  'full-time': 'Full-time',
  'extra-time': 'Extra time',
  'shoot-out': 'Shoot-out',
  other: 'Moment',
};

/** Tells two meetings of the same teams apart. */
export const datedTitle = (match: Match) => matchTitle(match) + (match.kickoff ? `, ${dayOf(match.kickoff)}` : '');

/** "Goal, Martinelli", or "Goal, Arsenal" where no player is named. */
export function momentTitle(moment: Moment, match: Match): string {
  const who = moment.player ?? (moment.side ? match[moment.side].shortName : moment.team);
  return who ? `${MOMENT_LABELS[moment.kind]}, ${who}` : MOMENT_LABELS[moment.kind];
}

/** What the likes that came with a post are called. */
export const ownLikesLabel = ({ network }: Card['post']) => (network === 'sample' ? 'Invented likes' : 'Real likes');
