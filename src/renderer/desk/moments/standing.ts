import { type Moment, standingGoals } from '../../../shared/match.ts';

export const latestGoal = (moments: Moment[]) => standingGoals(moments).at(-1);
