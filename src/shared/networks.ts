import { z } from 'zod';

interface Traits {
  /** Its display rules forbid a post on air without its author's handle. */
  needsHandle?: boolean;
  /** It can be asked whether a post still stands. */
  hasLookup?: boolean;
}

/** `feed` is the broadcaster's own; `sample` marks the invented posts of the demo match. */
const NETWORKS = {
  x: { needsHandle: true, hasLookup: true },
  bluesky: { needsHandle: true, hasLookup: true },
  mastodon: {},
  youtube: {},
  twitch: {},
  reddit: {},
  feed: {},
  sample: {},
} satisfies Record<string, Traits>;

export type Network = keyof typeof NETWORKS;
export const Network = z.enum(Object.keys(NETWORKS) as Network[]);

export const traitsOf = ({ network }: { network?: Network }): Traits => (network ? NETWORKS[network] : {});
