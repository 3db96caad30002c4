import type { Report } from '../../base/work-process.ts';
import type { MatchReport } from '../report/match-report.ts';
import type { JobOrder } from './jobs/run-job.ts';
import type { Question } from './study/answer.ts';

/** What the Lab's process can do. Each part loads on first use. */
export const WORK = {
  study: async (question: Question) => (await import('./study/answer.ts')).answer(question),
  report: async (report: MatchReport) => (await import('../report/page.ts')).reportPage(report),
  job: async (order: JobOrder, report: Report) => (await import('./jobs/run-job.ts')).runJob(order, report),
  hasCopied: async (postIds: string[]) => (await import('./jobs/copies.ts')).hasCopied(postIds),
};
export type Work = typeof WORK;
