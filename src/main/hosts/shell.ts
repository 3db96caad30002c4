import { join } from 'node:path';
import { app } from 'electron';
import { dataFolder } from '../base/paths.ts';
import { connectAndServe } from './connect.ts';
import { bridgeToCore } from './shell/bridge.ts';
import { systemKeychain } from './shell/keychain.ts';
import { lockDown } from './shell/lock-down.ts';
import { installMenu } from './shell/menu.ts';
import { useSystemNetwork } from './shell/network.ts';
import { registerPanicKey } from './shell/panic.ts';
import { failToStart, restartOn } from './shell/restore-dialog.ts';
import { stayAwakeWhileLive } from './shell/stay-awake.ts';
import { openConsole } from './shell/windows.ts';

async function start() {
  const warnings: string[] = [];
  const tell = (message: string) => void warnings.push(message);
  await app.whenReady();
  useSystemNetwork();
  const connection = await connectAndServe(dataFolder(), { keychain: systemKeychain(), tell });
  const { core, access } = connection;
  lockDown(access.localOrigin);
  installMenu(dataFolder(), connection);
  registerPanicKey(connection, tell);
  stayAwakeWhileLive(connection);
  // Where another process runs the core, the window reaches it over HTTP, as a browser does.
  const window = openConsole(access.consoleUrl(), { withBridge: core !== undefined });
  if (core) bridgeToCore(core, window);
  // The window's address holds the token, and must still open after a crash or a reload.
  let { token } = access;
  core?.services.events.on('settings', () => {
    if (token !== access.token) void window.loadURL(access.consoleUrl());
    token = access.token;
  });
  core?.services.events.once('restore-requested', (backup) => void restartOn(backup, dataFolder(), connection));
  if (warnings.length > 0) core?.services.background.report('At start-up', warnings.join(' '));

  window.on('closed', () => app.quit());
  app.on('second-instance', () => {
    window.restore();
    window.focus();
  });
  app.once('will-quit', (event) => {
    event.preventDefault();
    void connection.close().finally(() => app.exit());
  });
}

app.setPath('userData', join(dataFolder(), 'window'));
if (app.requestSingleInstanceLock()) {
  // Not awaited: Electron becomes ready only after this module has finished loading.
  start().catch((error: unknown) => failToStart(dataFolder(), error).finally(() => app.exit(1)));
} else {
  app.quit();
}
