import type { Services } from '../live/services.ts';
import { StoredValue } from '../storage/stored-value.ts';
import { deferScoring } from '../storage/unscored.ts';

/** Stores the demo match, once, so that a console has something to open. Its posts take the real way in. */
export async function addDemoOnce({ db, matches, settings, intake }: Services) {
  const firstStart = new StoredValue(db, 'first-start', { demoAdded: false });
  if (firstStart.value.demoAdded) return;
  const { demoMatch, demoPosts } = await import('../features/demo/demo-match.ts');
  db.transaction(() => {
    const [latest] = matches.list();
    const { id } = matches.create(demoMatch(), 'sample');
    intake.receive(demoPosts(), [id]);
    // Live posts must not wait behind it.
    deferScoring(db, id);
    settings.update({ openMatchId: latest?.id ?? id });
    firstStart.update({ demoAdded: true });
  });
}
