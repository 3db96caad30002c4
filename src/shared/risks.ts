import { z } from 'zod';

/** What gets a broadcaster sued or sanctioned, and needs no rude word. */
export const Risk = z.enum(['allegation', 'tragedy', 'harm', 'gambling', 'private', 'politics', 'sexual', 'name']);
export type Risk = z.infer<typeof Risk>;

export const RISK_LABELS: Record<Risk, { label: string; meaning: string }> = {
  allegation: { label: 'Allegation', meaning: 'Bribery, fixing, doping, crime, or comment on a live trial' },
  tragedy: { label: 'Tragedy', meaning: 'Taunts about disasters, deaths or poverty' },
  harm: { label: 'Harm', meaning: 'Glee at injury, threats, or guesses at a stricken person’s state' },
  gambling: { label: 'Gambling', meaning: 'Tips, odds, winnings and bookmakers' },
  private: { label: 'Private', meaning: 'Numbers, addresses, children, health and affairs' },
  politics: { label: 'Politics', meaning: 'Parties, elections, wars and sectarian slogans' },
  sexual: { label: 'Sexual', meaning: 'Innuendo, leering, and put-downs of women in the game' },
  name: { label: 'Prank', meaning: 'A name that is rude aloud, an extremist code, or a rude acrostic' },
};

export const RiskFindings = z.object({
  risks: z.array(Risk),
  /** The words that point to them, as they are written. */
  riskWords: z.array(z.string()).optional(),
  /** The name of a watch topic that it is about. */
  watched: z.string().optional(),
});
export type RiskFindings = z.infer<typeof RiskFindings>;

export const RiskAction = z.enum(['hold', 'warn', 'ignore']);
export type RiskAction = z.infer<typeof RiskAction>;

/** A risk that is left out is held. */
export const RiskPolicy = z.partialRecord(Risk, RiskAction);
export type RiskPolicy = z.infer<typeof RiskPolicy>;

export const actionOn = (risk: Risk, policy: RiskPolicy = {}): RiskAction => policy[risk] ?? 'hold';

export const RiskFlag = z.object({ label: z.string(), meaning: z.string(), action: RiskAction });
export type RiskFlag = z.infer<typeof RiskFlag>;

/** What the editor is told of a post's risks and its watch topic: "Gambling", "Watch topic: the trial". */
export function riskFlags({ risks, watched }: RiskFindings, policy?: RiskPolicy): RiskFlag[] {
  const flags = risks.map((risk) => ({ ...RISK_LABELS[risk], action: actionOn(risk, policy) }));
  if (watched) flags.push({ label: `Watch topic: ${watched}`, meaning: 'Set in Settings', action: 'hold' });
  return flags.filter(({ action }) => action !== 'ignore');
}

export const MOST_WATCH_TOPICS = 20;

export const WatchTopic = z.object({
  /** A few words. A post that has them all is held, as is one that is close to them in meaning. */
  name: z
    .string()
    .trim()
    .regex(/[\p{L}\p{N}]/u, 'Name the topic in a few words.')
    .max(80),
  examples: z.array(z.string().trim().min(1).max(500)).max(10, 'A topic can have up to 10 examples.').default([]),
});
export type WatchTopic = z.infer<typeof WatchTopic>;
