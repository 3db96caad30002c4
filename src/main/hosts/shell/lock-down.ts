import { app, session } from 'electron';
import { outputWindowOptions } from './windows.ts';

const GRANTED = new Set(['clipboard-sanitized-write', 'fullscreen']);

/** Keeps every window on the core's own pages, and grants them nothing that they do not use. */
export function lockDown(origin: string) {
  const isOwn = (url: string, path = '/') => url.startsWith(origin + path);
  session.defaultSession.setPermissionRequestHandler((_page, permission, answer) => answer(GRANTED.has(permission)));
  session.defaultSession.setPermissionCheckHandler((_page, permission) => GRANTED.has(permission));
  app.on('web-contents-created', (_event, page) => {
    page.on('will-navigate', (event) => {
      if (!isOwn(event.url)) event.preventDefault();
    });
    page.setWindowOpenHandler(({ url }) =>
      isOwn(url, '/output/')
        ? { action: 'allow', overrideBrowserWindowOptions: outputWindowOptions() }
        : { action: 'deny' },
    );
  });
}
