import type { z } from 'zod';
import type { groundsContract } from '../../../shared/contract/grounds.ts';
import type { Call } from '../../../shared/contract/index.ts';
import { InputError, messageOf } from '../../base/errors.ts';
import { mapPaced } from '../../base/pacing.ts';
import { parseMatch } from '../../football/matches/resolve-match.ts';

type Day = z.output<(typeof groundsContract)['grounds/create']['input']>;

/** One bad fixture refuses them all, before any is stored. */
export async function createDay(call: Call, { date, fixtures, follow }: Day) {
  const given = fixtures ?? (await call('sources/fixtures', { date: date! })).fixtures;
  const checked = await mapPaced(given.entries(), ([index, { match, fixtureId }]) => {
    try {
      return { match: parseMatch(match), fixtureId };
    } catch (error) {
      throw error instanceof InputError ? new InputError(`Fixture ${index + 1}: ${messageOf(error)}`) : error;
    }
  });
  return mapPaced(checked, async ({ match, fixtureId }) => {
    const stored = await call('matches/create', { match });
    for (const source of follow) await call('sources/start', { source, matchId: stored.id, fixtureId, add: true });
    return stored;
  });
}
