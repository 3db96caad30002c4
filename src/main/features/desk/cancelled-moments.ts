import type { Moment } from '../../../shared/match.ts';
import { momentSpan } from '../../football/moments/moment-fit.ts';

const isCancelled = ({ kind, status }: Moment) =>
  status === 'overturned' || (status === 'dismissed' && kind === 'goal');

/** A match's overturned moments and dismissed goals, each with the span of time in which posts may be about it. */
export const cancelledMoments = (all: Moment[]) =>
  all.filter(isCancelled).map((moment) => ({ moment, ...momentSpan(moment, all) }));
