import { LIKES_SETTLE_MS } from '../../../shared/post.ts';

/** Every wait of the sources, in one place so that a test can shorten them. */
export const TIMING = {
  /** X sends a blank line at least every 20 s, and Jetstream is never quiet. */
  stallMs: 30_000,
  requestMs: 20_000,
  /** A connection that lasts this long has not failed, and the next one is tried at once. */
  steadyMs: 10_000,
  /** The first steps of X's three back-offs, and of everyone else's. */
  xNetworkMs: 250,
  xHttpMs: 5000,
  xRateMs: 60_000,
  retryMs: 1000,
  /** Between tries of what only the user can mend. */
  blockedMs: 300_000,
  /** How often a job with nothing to do looks again. */
  tickMs: 1000,
  recheckMs: 10_000,
  /** X gives its usage figures 50 times in 15 minutes. */
  xUsageMs: 20_000,
  /** Between looks at a compliance job, and for its file to be sent or fetched. */
  xJobMs: 60_000,
  xFileMs: 300_000,
  /** X runs one job at a time, and one that never got its ids expires after 15 minutes. */
  xFailedJobMs: 1_200_000,
  /** X refuses a search that ends less than 10 s ago. */
  searchLagMs: 15_000,
  /** Its full archive takes one call a second. */
  searchPauseMs: 1100,
  likesSettleMs: LIKES_SETTLE_MS,
  appViewPauseMs: 200,
  /** However little quota is left, a ban on YouTube is heard of within this long. */
  slowestChatPollMs: 30_000,
  /** Between looks at a stream whose chat has yet to open. */
  chatOpensMs: 30_000,
  /** Four calls a minute, of the ten that football-data.org gives for nothing. */
  pollMs: 15_000,
};
