import { keyCap } from './key-name.ts';
import type { Action } from './keymap.ts';

type Keymap<Name extends string> = Record<Name, Action>;

/** Why an action may not have a key, if it may not. No key has two meanings, so take and clear never share one. */
export function keyClash<Name extends string>(keymap: Keymap<Name>, name: Name, key: string): string | undefined {
  if (keymap[name].anywhere && /^(Shift\+)?(.|Space|Enter|Backspace|Delete|Arrow\w+)$/u.test(key))
    return `“${keymap[name].label}” also works while you type, so it cannot be a typing key.`;
  const owner = Object.values<Action>(keymap).find((action) => action !== keymap[name] && action.keys.includes(key));
  if (owner) return `${keyCap(key)} already means “${owner.label}”.`;
  return undefined;
}

/**
 * The stored choices over the defaults. A release may give a new action a key that was already chosen, so outside the
 * Air group a default gives way to a choice. If a key would still have two meanings, no choice applies.
 */
export function remapped<Name extends string>(defaults: Keymap<Name>, choices: Record<string, string[]>): Keymap<Name> {
  const chosen = new Set(Object.keys(defaults).flatMap((name) => choices[name] ?? []));
  const entries = Object.entries<Action>(defaults).map(([name, action]) => {
    const kept = action.keys.filter((key) => action.group === 'Air' || !chosen.has(key));
    return [name as Name, { ...action, keys: choices[name]?.length ? choices[name] : kept }] as const;
  });
  const keymap = Object.fromEntries(entries) as Keymap<Name>;
  return entries.some(([name, { keys }]) => keys.some((key) => keyClash(keymap, name, key))) ? defaults : keymap;
}
