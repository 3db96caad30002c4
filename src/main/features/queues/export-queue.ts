import type { ExportRequest } from '../../../shared/contract/queues.ts';
import { giveWay } from '../../base/pacing.ts';
import type { Queues } from '../../live/queues/queues.ts';
import { exportLines } from '../../posts/export-posts.ts';

const ROWS_A_SLICE = 100;

/** The lines of an export. The request is checked first, so that a refusal comes before any of the file. */
export async function exportQueue(queues: Queues, request: ExportRequest): Promise<AsyncIterable<string>> {
  const cards = await queues.everyCard(request);
  async function* rows() {
    let count = 0;
    for (const card of cards) {
      yield { ...card, rank: request.view === 'all' ? undefined : count + 1 };
      if (++count % ROWS_A_SLICE === 0) await giveWay();
    }
  }
  return exportLines(rows(), request.format);
}
