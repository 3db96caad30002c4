import Sqlite from 'better-sqlite3';
import type { Report } from '../../base/work-process.ts';
import { type ChoiceTraining, trainChoice } from './choice/train-choice.ts';
import { type LogEvent, buildLog } from './log/log.ts';
import { SIMULATED_RULES, simulatedLog } from './simulation.ts';
import { type Counts, cluster } from './topics/gsdmm.ts';
import type { Words } from './topics/vocabulary.ts';

const VIEWERS_PER_PAGE = 50;

/** Read in pages: a long read would block the WAL checkpoint that erasing a post needs. */
function storedEvents(database: string, matchId: number): LogEvent[] {
  const db = new Sqlite(database, { readonly: true });
  const page = db.prepare(
    `SELECT viewer, topic, at_ms AS atMs, kind FROM audience_log WHERE match = :matchId AND viewer IN (
       SELECT DISTINCT viewer FROM audience_log WHERE match = :matchId AND viewer > :after ORDER BY viewer LIMIT ${VIEWERS_PER_PAGE})
     ORDER BY viewer`,
  );
  const pages: LogEvent[][] = [];
  do pages.push(page.all({ matchId, after: pages.at(-1)?.at(-1)?.viewer ?? '' }) as LogEvent[]);
  while (pages.at(-1)!.length > 0);
  db.close();
  return pages.flat();
}

export const JOBS = {
  cluster: ({ counts, posts, seed }: { counts: Counts; posts: Words[]; seed: number }) => cluster(counts, posts, seed),

  train: (job: ChoiceTraining & { database: string; matchId: number }, progress: Report) =>
    trainChoice(buildLog(storedEvents(job.database, job.matchId), job), job, progress),

  async simulate(_nothing: object, progress: Report) {
    const events = simulatedLog();
    const grid = { bottleneck: [10], learningRate: [0.01] };
    const training = { ...SIMULATED_RULES, variant: 'best', seed: 0, leastActivity: 0, grid } as const;
    const totals = Array.from(
      Map.groupBy(events, ({ topic }) => topic),
      ([topic, own]) => {
        const shown = own.filter(({ kind }) => kind === 'shown').length;
        return { topic, shown, engaged: own.length - shown, value: 1 };
      },
    );
    return { totals, saved: await trainChoice(buildLog(events, training), training, progress) };
  },
};
