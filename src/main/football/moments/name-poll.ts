import type { Side } from '../../../shared/match.ts';
import { CUE } from '../relevance/lexicon.ts';
import type { Reading } from '../relevance/reading.ts';
import type { Term } from '../relevance/term.ts';

const PARTICLE = /^(?:de|van|von|di|der|dos|el|le|la)$/;
const titleCase = (name: string) => name.toLowerCase().replace(/(?<!\p{L})\p{L}/gu, (letter) => letter.toUpperCase());

/** Counts whom the crowd names at a moment. With no squad, a player is a word that is written as names are. */
export class NamePoll {
  readonly #votes = new Map<Term, { votes: number; particles: number; particle?: string }>();
  readonly #teams = { home: 0, away: 0 };
  #posts = 0;

  add({ tokens, named }: Reading): void {
    this.#posts++;
    if (named.home > 0 !== named.away > 0) this.#teams[named.home ? 'home' : 'away']++;
    let weight = 1;
    for (let i = 0; i < tokens.length; i++) {
      const { term, form } = tokens[i]!;
      if (!isPerson(term) || (form === 'tag' && !term.naming)) continue;
      // A surname follows a first name, and a scorer is named before whoever set the goal up.
      if (tokens[i + 1]?.form === form && form !== 'lower' && isPerson(tokens[i + 1]!.term) && !term.naming) {
        this.#entry(term).votes += 0.3 * weight;
        continue;
      }
      const entry = this.#entry(term);
      entry.votes += term.naming ? 1.5 * weight : weight;
      const before = tokens[i - 1];
      if (before && before.form !== 'lower' && PARTICLE.test(before.term.key)) {
        entry.particle = before.term.key;
        entry.particles += weight;
      }
      weight = 0.4;
    }
  }

  get winner(): { player: string; side?: Side } | undefined {
    const [best] = [...this.#votes].sort((a, b) => b[1].votes - a[1].votes);
    if (!best || best[1].votes < Math.max(2, 0.1 * this.#posts)) return undefined;
    const [{ naming, label }, { votes, particle, particles }] = best;
    if (naming && 'player' in naming) return { player: naming.player, side: naming.side };
    const name = label.replace(/^[#@]/, '');
    const surname = /^\p{Lu}.*\p{Ll}/u.test(name) ? name : titleCase(name);
    return { player: particle && particles > votes / 3 ? `${titleCase(particle)} ${surname}` : surname };
  }

  /** The team that nearly all who name just one team name. */
  get team(): Side | undefined {
    const { home, away } = this.#teams;
    if (home >= 3 && home > 4 * away) return 'home';
    return away >= 3 && away > 4 * home ? 'away' : undefined;
  }

  #entry(term: Term) {
    let entry = this.#votes.get(term);
    if (!entry) this.#votes.set(term, (entry = { votes: 0, particles: 0 }));
    return entry;
  }
}

export function isPerson(term: Term): boolean {
  if (term.naming) return 'player' in term.naming;
  const isWord = (term.cues & ~(CUE.everyday | (term.cues & CUE.everyday ? CUE.reaction : 0))) !== 0;
  return !isWord && !term.struck && term.usesAsName > term.usesAsWord && /^\D{3,}$/.test(term.key);
}
