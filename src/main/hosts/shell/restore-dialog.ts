import { basename } from 'node:path';
import { app, dialog } from 'electron';
import { messageOf } from '../../base/errors.ts';
import { restore } from '../../features/upkeep/restore.ts';
import { backupsFolder } from '../../storage/backups.ts';
import { RESTORE_ADVICE } from '../../storage/damage.ts';
import type { Connection } from '../connect.ts';

export const RESTORE = 'Restore a Backup…';
/** An AppImage runs from a mount that is gone once it has exited. */
const CAN_RESTART = !process.env.APPIMAGE;

/** The installed app has no command line, so it restores by itself: it closes its core, and then starts again. */
export async function restoreAndRestart(home: string, connection?: Connection) {
  const isLive = async () => (await connection?.call('desk/tally', {}))?.mode === 'live';
  const refuse = () => tell('The desk is live', 'End the broadcast, and then restore.');
  if (await isLive()) return refuse();
  const { filePaths } = await dialog.showOpenDialog({
    defaultPath: backupsFolder(home),
    filters: [{ name: 'Backups', extensions: ['sqlite'] }],
  });
  const [backup] = filePaths;
  if (!backup) return;
  const { response } = await dialog.showMessageBox({
    type: 'warning',
    message: `Go back to ${basename(backup)}?`,
    detail: `Touchline will ${CAN_RESTART ? 'restart' : 'close: start it again'}. The present database becomes a backup in turn.`,
    buttons: ['Cancel', 'Restore'],
  });
  if (response === 0) return;
  // Another desk may have gone live meanwhile.
  if (await isLive()) return refuse();
  await restartOn(backup, home, connection);
}

export async function restartOn(backup: string, home: string, connection?: Connection) {
  await connection?.close();
  try {
    restore(home, backup);
  } catch (error) {
    await tell('Nothing was restored', messageOf(error));
  }
  if (CAN_RESTART) app.relaunch();
  app.exit();
}

/** Says why Touchline cannot start and, where its database is damaged, offers the way out. */
export async function failToStart(home: string, error: unknown) {
  const detail = messageOf(error);
  const buttons = ['Quit', ...(detail.includes(RESTORE_ADVICE) ? [RESTORE] : [])];
  const { response } = await dialog.showMessageBox({
    type: 'error',
    message: 'Touchline cannot start',
    detail,
    buttons,
  });
  if (response === 1) await restoreAndRestart(home);
}

async function tell(message: string, detail: string) {
  await dialog.showMessageBox({ type: 'warning', message, detail });
}
