import { useEffect, useEffectEvent } from 'react';
import { contract } from '../../shared/contract/index.ts';
import { whyForbidden } from '../../shared/roles.ts';
import { ownRole } from '../core/role.ts';
import { hearOutputKeys } from '../overlay/key-relay.ts';
import { toast } from '../ui/toast.tsx';
import { keyName } from './key-name.ts';
import { type Action, type ActionName, keymap } from './keymap.ts';
import { NEEDS, mayRun } from './needs.ts';

const handlers = new Map<ActionName, () => void>();

const explainRole = (name: ActionName) =>
  toast({ tone: 'warning', message: whyForbidden(ownRole(), contract[NEEDS[name]!].roles) });

/** Gives a named action its meaning while the component is on screen and `enabled`. */
export function useAction(name: ActionName, handler: () => void, enabled = true) {
  const run = useEffectEvent(handler);
  useEffect(() => {
    if (!enabled) return;
    const own = () => (mayRun(name) ? run() : explainRole(name));
    handlers.set(name, own);
    return () => void (handlers.get(name) === own && handlers.delete(name));
  }, [name, enabled]);
}

export const runAction = (name: ActionName) => handlers.get(name)?.();

const TYPING = 'textarea, option, input:not([type=range], [type=checkbox], [type=radio])';
const STEERED_BY_ARROWS = 'select, input, [role=slider], [data-scrolls]';
const FUNCTION_KEY = /^F\d+$/;

const isDialogOpen = () => document.querySelector('dialog[open]') !== null;

function belongsToFocus(event: KeyboardEvent): boolean {
  if (isDialogOpen()) return true;
  if (event.key === 'Escape' && document.querySelector(':popover-open')) return true;
  const target = event.target instanceof Element ? event.target : document.body;
  if (FUNCTION_KEY.test(event.key)) return false;
  if (target.matches(TYPING)) return !event.altKey || event.ctrlKey;
  return event.key.startsWith('Arrow') && target.matches(STEERED_BY_ARROWS);
}

const worksAnywhere = (action: Action) => action.anywhere === true;

/** Left to a browser, a function key that cannot act here would open its tools or menu, where panic is not heard. */
function explainIdleKey(event: KeyboardEvent) {
  if (event.defaultPrevented || !FUNCTION_KEY.test(event.key)) return;
  const action = Object.values(keymap.get()).find(({ keys }) => keys.includes(keyName(event)));
  if (!action) return;
  event.preventDefault();
  const remedy = isDialogOpen() ? 'Close the dialog first.' : 'Go to the desk first.';
  toast({ tone: 'warning', message: `“${action.label}” was not done. ${remedy}` });
}

export function listenForKeys() {
  const dispatch = (event: KeyboardEvent, applies: (action: Action) => boolean) => {
    // A browser's autofill sends key events that have no key.
    if (!event.key || event.isComposing) return;
    const pressed = keyName(event);
    for (const [name, handler] of handlers) {
      const action = keymap.get()[name];
      if (!action.keys.includes(pressed) || !applies(action)) continue;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat || action.repeats) handler();
      return;
    }
  };
  addEventListener('keydown', (event) => dispatch(event, worksAnywhere), { capture: true });
  addEventListener('keydown', (event) => dispatch(event, () => !event.defaultPrevented && !belongsToFocus(event)));
  addEventListener('keydown', explainIdleKey);
  hearOutputKeys((event) => dispatch(event, worksAnywhere));
}
