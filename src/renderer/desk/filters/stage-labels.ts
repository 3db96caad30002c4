import type { Stage } from '../../../shared/contract/queues.ts';

/** What to call the posts that pass a stage of the funnel, and those that it stops. */
export const STAGE_LABELS: Record<Stage, { passed: string; stopped: string }> = {
  quality: { passed: 'Usable', stopped: 'Unusable' },
  relevance: { passed: 'Relevant', stopped: 'Irrelevant' },
  moderation: { passed: 'Screened', stopped: 'Flagged' },
  sentiment: { passed: 'Right mood', stopped: 'Mood' },
};
