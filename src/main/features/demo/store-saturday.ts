import { hasSameTeams } from '../../football/matches/teams.ts';
import type { Services } from '../../live/services.ts';
import { deferScoring } from '../../storage/unscored.ts';
import { batchesOf } from '../sources/batches.ts';
import { BATCH } from '../sources/inlet.ts';
import { demoSaturday } from './saturday.ts';

/** Stores what is missing of the demo's Saturday, and gives its matches' ids. A first start does not wait for it. */
export async function storeSaturday({ db, matches, intake }: Services): Promise<number[]> {
  const ids = [];
  for (const { match, posts } of demoSaturday()) {
    const found = matches.list().find((stored) => stored.kind === 'sample' && hasSameTeams(stored.match, match));
    const { id } = found ?? matches.create(match, 'sample');
    for await (const batch of batchesOf(posts(), BATCH)) {
      intake.receive(batch, [id]);
      deferScoring(db, id);
    }
    // A replay tells of each goal when the crowd did, so the judge must have heard them all.
    await intake.judgeOf(id).extend([]);
    ids.push(id);
  }
  return ids;
}
