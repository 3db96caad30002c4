// Clusters topics and trains choice models, off the core's thread.
import { answerCalls } from '../base/work-process.ts';
import { JOBS } from '../features/audience/jobs.ts';

answerCalls(JOBS);
