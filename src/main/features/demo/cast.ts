import { readFileSync } from 'node:fs';
import type { Author } from '../../../shared/post.ts';
import { resourcePath } from '../../base/paths.ts';
import type { Random } from './random.ts';

export type Crowd = 'home' | 'away' | 'neutral' | 'stranger' | 'bot' | 'spam';

/** What a crowd's members are made from. */
export type CrowdTraits = Record<'handles' | 'badges' | 'bios' | 'tags', string[]>;

interface CastFile {
  accounts: (Author & { handle: string; followers: number })[];
  firstNames: string[];
  crowds: Record<Crowd, CrowdTraits>;
  asides: string[];
}

/** The invented authors. Each handle has a hyphen and no dot, which neither X nor Bluesky allows. */
export function createCast(random: Random, ownCrowds: Partial<CastFile['crowds']> = {}) {
  const file: CastFile = JSON.parse(readFileSync(resourcePath('demo', 'cast.json'), 'utf8'));
  const crowds = { ...file.crowds, ...ownCrowds };
  const profile = (author: CastFile['accounts'][number]): Author => ({
    id: `sample-${author.handle}`,
    following: Math.round(80 + random.exponential(500)),
    lists: Math.floor(author.followers / (150 + random.exponential(150))),
    posts: Math.round(Math.sqrt(author.followers) * (40 + random.exponential(120))),
    verified: false,
    createdAt: new Date(Date.UTC(2009, 0, 1 + Math.floor(random.next() * 4300))).toISOString(),
    ...author,
  });
  const authors = new Map(file.accounts.map((account) => [account.handle, profile(account)]));

  function member(crowd: Crowd): Author {
    const { handles, badges, bios } = crowds[crowd];
    const first = random.pick(crowd === 'spam' || crowd === 'bot' ? file.firstNames.slice(0, 3) : file.firstNames);
    const handle = `${first.toLowerCase()}-${random.pick(handles)}`;
    if (authors.has(handle)) return authors.get(handle)!;
    const initial = random.pick([...'ABCDEFGHJKLMNOPRSTW']);
    const name = random.pick([first, `${first} ${initial}.`, `${first} ${random.pick(badges)}`]);
    const allegiance = random.expand(random.pick(bios));
    const aside = crowd === 'bot' ? '' : `${random.pick(file.asides)}. `;
    const bio = random.chance(0.1) ? '' : aside + allegiance;
    // Most have a few hundred followers, and none rivals the named accounts.
    const digits = crowd === 'spam' ? 2 * random.next() : 1.1 + 0.8 * (random.next() + random.next() + random.next());
    const author = profile({ handle, name, bio, followers: Math.round(10 ** digits) });
    authors.set(handle, author);
    return author;
  }

  return { member, account: (handle: string) => authors.get(handle)!, tags: (crowd: Crowd) => crowds[crowd].tags };
}

export type Cast = ReturnType<typeof createCast>;
