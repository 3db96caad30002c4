import { useQuery } from '@tanstack/react-query';
import { useSyncExternalStore } from 'react';
import { DEFAULT_SETTINGS, type Settings } from '../../shared/contract/settings.ts';
import { createStore, useStore } from '../ui/store.ts';
import { toastError } from '../ui/toast.tsx';
import { call } from './connection.ts';
import { changingTopics, queryClient, refreshQueuesFirst, refreshTopic } from './query-client.ts';
import { useCore } from './use-core.ts';

/** Counts the changes made at this desk. A queue redraws at once for these, and holds still for any other. */
export const ownEdits = createStore(0);

/** Call once the core has taken a change that the editor expects the queues to follow. */
export function noteOwnEdit() {
  ownEdits.set(ownEdits.get() + 1);
  void refreshQueuesFirst('settings');
}

const unsaved = createStore<Partial<Settings> | undefined>(undefined);

/** The stored settings, under any change that is still on its way to the core. */
export function useSettings(): Settings {
  return { ...DEFAULT_SETTINGS, ...useCore('settings', {}).data, ...useStore(unsaved) };
}

/** One setting alone, so that a large component is not redrawn at each step of a slider. */
export function useSetting<Name extends keyof Settings>(name: Name): Settings[Name] {
  const { data: stored = DEFAULT_SETTINGS[name] } = useQuery({
    queryKey: ['settings', {}],
    queryFn: () => call('settings', {}),
    select: (settings) => settings[name],
  });
  const changed = useSyncExternalStore(unsaved.subscribe, () => unsaved.get()?.[name]);
  return (changed === undefined ? stored : changed) as Settings[Name];
}

/** A dragged slider calls this on every step: one request is in flight, and the latest values follow it. */
export function changeSettings(change: Partial<Settings>) {
  const saving = unsaved.get();
  unsaved.set({ ...saving, ...change });
  if (!saving) void save();
}

async function save() {
  changingTopics.add('settings');
  try {
    let sent;
    while (sent !== unsaved.get()) {
      sent = unsaved.get();
      const stored = await call('settings/update', sent ?? {});
      // An answer that left the core before this change must not put the slider back.
      await queryClient.cancelQueries({ queryKey: ['settings'] });
      queryClient.setQueryData(['settings', {}], stored);
      noteOwnEdit();
    }
  } catch (error) {
    toastError(error);
    refreshTopic('settings');
  } finally {
    changingTopics.delete('settings');
    unsaved.set(undefined);
  }
}
