import { type BrowserWindow, ipcMain } from 'electron';
import { HEARTBEAT_MS } from '../../../shared/air-layout.ts';
import type { Reply } from '../../../shared/contract/index.ts';
import { type CoreEvent, HEARTBEAT } from '../../../shared/contract/operation.ts';
import { CONSOLE, type Core } from '../../app/core.ts';
import { messageOf } from '../../base/errors.ts';

/** Carries the console window's calls to the core, and the core's changes back. No other page may call. */
export function bridgeToCore(core: Core, window: BrowserWindow) {
  const { webContents } = window;
  ipcMain.handle('call', async (event, name: unknown, input: unknown): Promise<Reply> => {
    if (event.senderFrame !== webContents.mainFrame) return { ok: false, error: 'Only the console may call the core.' };
    try {
      return { ok: true, output: await core.handle(String(name), input, CONSOLE) };
    } catch (error) {
      return { ok: false, error: messageOf(error) };
    }
  });
  const send = (event: CoreEvent) => {
    if (!window.isDestroyed()) webContents.send('change', event);
  };
  core.services.events.on('change', send);
  setInterval(send, HEARTBEAT_MS, HEARTBEAT).unref();
}
