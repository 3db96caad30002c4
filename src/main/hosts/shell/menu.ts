import { Menu, type MenuItemConstructorOptions, shell } from 'electron';
import type { Connection } from '../connect.ts';
import { panic } from './panic.ts';
import { RESTORE, restoreAndRestart } from './restore-dialog.ts';

/** There is no shortcut that closes the window or quits: on a live desk, one slip would take the graphics off air. */
export function installMenu(home: string, connection: Connection) {
  const quit: MenuItemConstructorOptions = { role: 'quit', accelerator: '' };
  const template: MenuItemConstructorOptions[] = [
    {
      label: 'Touchline',
      submenu: [
        // The menu hears a key only if the page has not, as when Alt has moved the focus to the menu bar.
        { label: 'Panic', accelerator: 'Shift+Escape', click: () => panic(connection) },
        { type: 'separator' },
        { role: 'about' },
        { label: 'Open the Data Folder', click: () => void shell.openPath(home) },
        { id: 'restore', label: RESTORE, click: () => void restoreAndRestart(home, connection) },
        { type: 'separator' },
        quit,
      ],
    },
    { role: 'editMenu' },
    {
      label: 'View',
      submenu: [
        { role: 'reload' },
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
      ],
    },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
