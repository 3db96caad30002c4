import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { startCore } from '../../../support/core.ts';
import { dataPath, hasData } from '../../../support/files.ts';

const STOKE = 'matches/2017-09-23-stoke-city-v-chelsea';

test.skipIf(!hasData)('a stored queue asks the encoder for its top, and not for the whole match', async () => {
  const { call, services } = await startCore();
  const ensure = vi.spyOn(services.fullLane, 'ensure');
  const match = JSON.parse(readFileSync(dataPath(`${STOKE}.json`), 'utf8'));
  const { matchId } = await call('import', { paths: [dataPath(`${STOKE}.jsonl.gz`)], match });
  const { cards, total } = await services.queues.readFinal({ matchId, view: 'reactions', limit: 10 });
  expect(cards.map(({ scores }) => scores.lane)).toEqual(Array(10).fill('full'));
  expect(new Set(ensure.mock.calls.flatMap(([keys]) => keys)).size).toBeLessThan(total / 4);
});
