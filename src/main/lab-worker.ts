// The Lab's own process. Statistics, reports and training run here, so the core's thread stays free for the desk.
import { WORK } from './lab/work.ts';
import { answerCalls } from './work-process.ts';

answerCalls(WORK);
