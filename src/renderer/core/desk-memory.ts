import { useEffect, useState } from 'react';
import { type Store, createStore } from '../ui/store.ts';

/** A store that survives a reload, and that no other desk shares: each tab or window is a desk. */
export function createDeskStore<T>(key: string, initial: T): Store<T> {
  const store = createStore<T>(JSON.parse((sessionStorage[key] ??= JSON.stringify(initial))));
  store.subscribe(() => sessionStorage.setItem(key, JSON.stringify(store.get())));
  return store;
}

const remembered = new Map<string, unknown>();

/** As `useState`, but the value is still there when the editor comes back to the screen. `key` must not change. */
export function useRemembered<T>(key: string, initial: T) {
  const [value, setValue] = useState(() => (remembered.get(key) as T | undefined) ?? initial);
  useEffect(() => void remembered.set(key, value), [key, value]);
  return [value, setValue] as const;
}
