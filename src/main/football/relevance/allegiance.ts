import { type Match, Side } from '../../../shared/match.ts';
import { CUE } from './lexicon.ts';
import type { Reading } from './reading.ts';
import { joined } from './team-names.ts';
import type { Token } from './term.ts';

/** How often someone has shown that they are with each side. */
export type Support = Record<Side, number>;

const CHEER = /^(?:come on(?: you)?|c ?mon|vamos|forza|allez)$/;
const CHEERING_TAG = /^(?:comeon|cmon|upthe|weare)/;

export function leader({ home, away }: Support): Side | undefined {
  if (home > 2 * away) return 'home';
  return away > 2 * home ? 'away' : undefined;
}

/** "Come on Fulham", "up the Blades". */
function isCheered(tokens: readonly Token[], at: number): boolean {
  const [before = '', last = ''] = [tokens[at - 2]?.term.key, tokens[at - 1]?.term.key];
  return CHEER.test(last) || (last === 'the' && (before === 'up' || CHEER.test(before)));
}

/** A club's own tag, such as #COYS. Its name and its handle are not: anyone uses those to say whom they mean. */
function isFansTag({ term: { key, naming }, spelling, form }: Token, names: readonly string[]): boolean {
  if (spelling.startsWith('@') || key.includes(' ')) return false;
  if (form === 'tag' && CHEERING_TAG.test(key)) return true;
  return naming?.kind === 'tag' && !names.some((name) => key.startsWith(name));
}

/**
 * Reads whom a post's author shows themselves to be with, by a cheer or a fans' tag. To name a team or a player shows
 * nothing, since fans talk of the other side too, and neutrals of both.
 */
export function supportReader(match: Match): (reading: Reading, hasLink: boolean) => Support {
  const names = Side.options.flatMap((side) => [joined(match[side].name), joined(match[side].shortName)]);
  return ({ tokens, otherTagged }, hasLink) => {
    const shown = { home: 0, away: 0 };
    const isInPairing = (at: number) => [at - 1, at + 1].some((near) => (tokens[near]?.term.cues ?? 0) & CUE.versus);
    for (const [at, token] of tokens.entries()) {
      const { naming } = token.term;
      if (!naming || !('side' in naming) || 'player' in naming) continue;
      // News and promotions tag a club to reach its fans, and other clubs' fans tag their own as well.
      const isTagged = !hasLink && !otherTagged && !isInPairing(at) && isFansTag(token, names);
      if (isTagged || isCheered(tokens, at)) shown[naming.side] = 1;
    }
    return shown;
  };
}
