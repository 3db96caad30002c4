import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BrowserWindow, type Rectangle, app, screen } from 'electron';

interface Place {
  bounds: Partial<Rectangle>;
  maximised: boolean;
}

const file = () => join(app.getPath('userData'), 'place.json');

/** Where the console last stood, unless that display has gone. */
export function lastPlace(): Place {
  try {
    const place = JSON.parse(readFileSync(file(), 'utf8'));
    const { x, y, width, height } = screen.getDisplayMatching(place.bounds).bounds;
    const middle = { x: place.bounds.x + place.bounds.width / 2, y: place.bounds.y + place.bounds.height / 2 };
    if (middle.x > x && middle.x < x + width && middle.y > y && middle.y < y + height) return place;
  } catch {
    // A first start has no file.
  }
  const { width, height } = screen.getPrimaryDisplay().workAreaSize;
  return { bounds: { width: Math.min(width, 1920), height: Math.min(height, 1080) }, maximised: false };
}

export function rememberPlace(window: BrowserWindow) {
  window.on('close', () => {
    const place: Place = { bounds: window.getNormalBounds(), maximised: window.isMaximized() };
    try {
      writeFileSync(file(), JSON.stringify(place));
    } catch {
      // A full disk must not keep the window open.
    }
  });
}
