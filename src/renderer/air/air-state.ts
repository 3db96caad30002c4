import { useEffect } from 'react';
import type { AirSettings } from '../../shared/contract/desk.ts';
import type { InputOf, OperationName } from '../../shared/contract/index.ts';
import { call } from '../core/connection.ts';
import { queryClient } from '../core/query-client.ts';
import { useCore } from '../core/use-core.ts';
import { toastError } from '../ui/toast.tsx';

const TICK_MS = 1000;

/** The core's own state. Nothing here remembers a key press, so no desk can drift from what is on air. */
export const useAir = () => useCore('desk', {}).data;

export const useOutputs = () => useCore('outputs', {}).data;

export const useAirSettings = () => useCore('air-settings', {}).data;

/** Approvals go stale, outputs go quiet and the match clock runs, with no event to say so. */
export function useAirClock() {
  useEffect(() => {
    const timer = setInterval(() => {
      for (const name of ['desk', 'outputs', 'match'])
        void queryClient.refetchQueries({ queryKey: [name], type: 'active' }, { cancelRefetch: false });
    }, TICK_MS);
    return () => clearInterval(timer);
  }, []);
}

/** Sends a command at once, and shows a refusal. Resolves to whether it was done. */
export const send = <Name extends OperationName>(name: Name, input: InputOf<Name>) =>
  call(name, input).then(
    () => true,
    (error: unknown) => (toastError(error), false),
  );

export const changeAirSettings = (change: Partial<AirSettings>) => send('air-settings/update', change);
