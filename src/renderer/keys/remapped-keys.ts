import { useEffect } from 'react';
import { useCore } from '../core/use-core.ts';
import { keymap } from './keymap.ts';
import { remapped } from './remap.ts';

const DEFAULTS = keymap.get();

/** Keeps the keymap in step with the stored choices, which every desk shares. */
export function useRemappedKeys() {
  const keys = useCore('air-settings', {}).data?.keys;
  useEffect(() => keymap.set(remapped(DEFAULTS, keys ?? {})), [keys]);
}
