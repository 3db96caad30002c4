import { useStore } from '../ui/store.ts';
import { keyCap } from './key-name.ts';
import { type ActionName, keymap } from './keymap.ts';

/** The key that an action has now. */
export function KeyHint({ action }: { action: ActionName }) {
  const [key] = useStore(keymap)[action].keys;
  return key ? <kbd>{keyCap(key)}</kbd> : null;
}
