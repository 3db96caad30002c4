import { join } from 'node:path';
import { BrowserWindow, type BrowserWindowConstructorOptions, screen } from 'electron';
import { appRoot, resourcePath } from '../../base/paths.ts';
import { lastPlace, rememberPlace } from './window-place.ts';

// A desk that is covered by another window must still keep time.
const PAGE = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  backgroundThrottling: false,
  spellcheck: false,
};

export function openConsole(url: string, { withBridge }: { withBridge: boolean }): BrowserWindow {
  const { bounds, maximised } = lastPlace();
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 1024,
    minHeight: 640,
    title: 'Touchline',
    icon: resourcePath('icon.png'),
    backgroundColor: '#090d0f',
    autoHideMenuBar: true,
    webPreferences: { ...PAGE, preload: withBridge ? join(appRoot, 'out/preload/index.cjs') : undefined },
  });
  if (maximised) window.maximize();
  rememberPlace(window);
  // The air does not depend on this page, so a crash costs only a reload.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit') window.webContents.reload();
  });
  // The keys must stay with the desk: an output passes on only panic.
  window.webContents.on('did-create-window', (output) => {
    output.on('focus', () => output.isFullScreen() && window.focus());
    window.focus();
  });
  void window.loadURL(url);
  return window;
}

/** An output fills the second display. With only one display it is a plain window, which leaves the desk in reach. */
export function outputWindowOptions(): BrowserWindowConstructorOptions {
  const second = screen.getAllDisplays().find(({ id }) => id !== screen.getPrimaryDisplay().id);
  const place = second
    ? { ...second.bounds, fullscreen: true, frame: false }
    : { width: 960, height: 540, useContentSize: true };
  return { ...place, backgroundColor: '#000000', autoHideMenuBar: true, webPreferences: PAGE };
}
