// Clusters topics and trains choice models, off the core's thread.
import { JOBS } from './audience/jobs.ts';
import { answerCalls } from './work-process.ts';

answerCalls(JOBS);
