import type { Settings } from '../../shared/contract/settings.ts';
import { useStore } from '../ui/store.ts';
import { deskName } from './connection.ts';
import { createDeskStore } from './desk-memory.ts';
import { useSetting } from './settings.ts';

type Theme = Settings['theme'];

/** A desk starts in the theme that was last chosen under its name, in this browser. */
const LAST_CHOICE = `theme ${deskName ?? ''}`;
const chosen = createDeskStore('theme', localStorage.getItem(LAST_CHOICE) as Theme | null);

export function chooseTheme(theme: Theme) {
  chosen.set(theme);
  localStorage.setItem(LAST_CHOICE, theme);
}

/** The stored setting serves a desk that has not chosen. */
export function useTheme(): Theme {
  const theme = useSetting('theme');
  return useStore(chosen) ?? theme;
}
