// The Lab's own process. Statistics, reports and training run here, so the core's thread stays free for the desk.
import { answerCalls } from '../base/work-process.ts';
import { WORK } from '../features/lab/work.ts';

answerCalls(WORK);
