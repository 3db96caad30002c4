import type { upkeepContract } from '../../../shared/contract/upkeep.ts';
import { DAY_MS, HOUR_MS } from '../../../shared/durations.ts';
import type { Services } from '../../live/services.ts';
import { listBackups } from '../../storage/backups.ts';
import { RESTORE_ADVICE, findDamage } from '../../storage/damage.ts';
import type { Feature } from '../feature.ts';
import { backUp } from './backing-up.ts';
import { finishErasures } from './erasures.ts';
import { openLog } from './log.ts';

/** By then the console has opened. */
const CHECK_AFTER_MS = 10_000;

/** Backups, retention, tokens and the log. */
export function createUpkeep(services: Services, isLive: () => Promise<boolean>): Feature<typeof upkeepContract> {
  const { db, home, events, background, settings, matches, intake, access } = services;
  const log = openLog(home);
  events.on('fault', (job, error) => log.write(`${job} failed`, error));
  void finishErasures(services)();

  const removeOldMatches = background.job('Removing old matches', async () => {
    const { keepDays } = settings.value;
    const [id] = keepDays === null ? [] : matches.idsUntouchedSince(Date.now() - keepDays * DAY_MS);
    if (id === undefined || (await isLive())) return false;
    await intake.deleteMatch(id);
    log.write(`Retention removed match ${id}`);
    return true;
  });

  async function check() {
    const damage = await findDamage(db.sqlite.name);
    if (damage) background.report('The database is damaged', `${damage}. ${RESTORE_ADVICE}`);
  }

  let hourly: NodeJS.Timeout | undefined;
  let checking: NodeJS.Timeout | undefined;

  return {
    handlers: {
      backups: () => ({ backups: listBackups(home) }),

      async 'backups/create'() {
        const backup = await backUp(services);
        events.notify('settings');
        return backup;
      },

      'tokens/rotate'({ which }) {
        const token = access.rotate(which);
        log.write(`The ${which} token was replaced`);
        events.emit('settings');
        events.notify('settings');
        return { token };
      },
    },

    start() {
      log.write('Started');
      hourly = setInterval(removeOldMatches, HOUR_MS).unref();
      void removeOldMatches();
      if (!db.isChecked) checking = setTimeout(() => void check().catch(() => {}), CHECK_AFTER_MS).unref();
    },

    close() {
      clearInterval(hourly);
      clearTimeout(checking);
      return log.close();
    },
  };
}
