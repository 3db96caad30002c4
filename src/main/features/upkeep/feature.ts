import type { Call } from '../../../shared/contract/index.ts';
import type { Decision } from '../../../shared/contract/queues.ts';
import type { upkeepContract } from '../../../shared/contract/upkeep.ts';
import { HOUR_MS } from '../../../shared/durations.ts';
import { InputError, NotFoundError, RefusedError } from '../../base/errors.ts';
import type { Services } from '../../live/services.ts';
import { listBackups } from '../../storage/backups.ts';
import { reclaimSpace } from '../../storage/bulk-removal.ts';
import { RESTORE_ADVICE, findDamage } from '../../storage/damage.ts';
import type { Feature } from '../feature.ts';
import { backUp } from './backing-up.ts';
import { Deletions } from './deletions.ts';
import { finishErasures } from './erasures.ts';
import { openLog } from './log.ts';
import { expiredMatches } from './retention.ts';

/** Long enough for the console to have opened. */
const CHECK_AFTER_MS = 10_000;
/** Time for the answer to a restore to leave before the core closes. */
const REPLY_MS = 100;

/** Backups, deleting matches, tokens and the log. */
export function createUpkeep(
  services: Services,
  call: Call,
  decisionsOn: (matchId: number) => Decision[],
): Feature<typeof upkeepContract> {
  const { db, home, events, background, settings, matches, intake, access } = services;
  const log = openLog(home);
  const deletions = new Deletions(services, call);
  const isLive = async () => (await call('desk/tally', {})).mode === 'live';
  let isRestoring = false;
  events.on('fault', (job, error) => log.write(`${job} failed`, error));
  void finishErasures(services)();

  const removeOldMatches = background.job('Removing old matches', async () => {
    const [id] = expiredMatches(services, settings.value.keepDays);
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
      backups: () => ({ backups: listBackups(home), isRestoring }),

      async 'backups/create'() {
        const backup = await backUp(services);
        events.notify('settings');
        return backup;
      },

      async 'backups/restore'({ path }) {
        if (!listBackups(home).some((backup) => backup.path === path))
          throw new NotFoundError('path: there is no such backup.');
        if (await findDamage(path)) throw new InputError('That backup is damaged. Choose another.');
        if (await isLive()) throw new RefusedError('The desk is live. End the broadcast, and then restore.');
        if (isRestoring) throw new RefusedError('A backup is already being restored.');
        isRestoring = true;
        log.write('Restoring a backup');
        setTimeout(() => events.emit('restore-requested', path), REPLY_MS);
        return {};
      },

      'matches/decisions'({ matchId }) {
        const counts = { approved: 0, rejected: 0, released: 0 };
        for (const decision of decisionsOn(matches.get(matchId).id)) counts[decision]++;
        return counts;
      },
      'matches/delete-soon'({ matchId }) {
        deletions.schedule(matches.get(matchId).id);
        return {};
      },
      'matches/undo-delete'({ matchId }) {
        deletions.undo(matches.get(matchId).id);
        return {};
      },
      'matches/deleting': () => ({ deletions: deletions.list() }),
      'matches/expired': ({ keepDays }) => ({
        matches: expiredMatches(services, keepDays).map((id) => matches.get(id)),
      }),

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
      void background.job('Freeing disk space', () => reclaimSpace(services).then(() => false))();
      if (!db.isChecked) checking = setTimeout(() => void check().catch(() => {}), CHECK_AFTER_MS).unref();
    },

    async close() {
      clearInterval(hourly);
      clearTimeout(checking);
      await deletions.finish();
      await log.close();
    },
  };
}
