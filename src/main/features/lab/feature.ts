import type { Call } from '../../../shared/contract/index.ts';
import type { labContract } from '../../../shared/contract/lab.ts';
import type { Services } from '../../live/services.ts';
import type { Feature } from '../feature.ts';
import { Analyst } from './analyst.ts';
import { Jobs } from './jobs/jobs.ts';
import { modelHandlers } from './model-handlers.ts';
import { postHandlers } from './post-handlers.ts';

export function createLab(services: Services, call: Call): Feature<typeof labContract> {
  const analyst = new Analyst(services);
  const jobs = new Jobs(services);
  return {
    handlers: {
      ...postHandlers(services, analyst),
      ...modelHandlers(services, call, jobs),
      'lab/overview': (input) => analyst.ask('overview', input),
      'lab/select': (input) => analyst.ask('select', input),
      'lab/list-state': (input) => analyst.ask('listState', input),
      'lab/data': (input) => analyst.ask('data', input),
      'lab/uncertain': (input) => analyst.ask('uncertain', input),
      'lab/job': () => ({ job: jobs.latest }),
      'lab/job/start': (request) => jobs.start(request, []),
      'lab/job/start-with-files': ({ paths, ...request }) => jobs.start(request, paths),
      'lab/job/cancel': () => jobs.cancel().then(() => ({})),
      async 'lab/report'({ matchId }) {
        const { reportOfStored } = await import('../report/of-stored.ts');
        return { html: await analyst.draw(await reportOfStored(services, call, matchId)) };
      },
    },
    close: async () => void (await Promise.all([analyst.close(), jobs.cancel()])),
  };
}
