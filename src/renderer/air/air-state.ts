import { useEffect, useMemo } from 'react';
import type { AirSettings, DeskView } from '../../shared/contract/desk.ts';
import type { InputOf, OperationName } from '../../shared/contract/index.ts';
import type { Decision } from '../../shared/contract/queues.ts';
import { call, pageToken } from '../core/connection.ts';
import { coreReachable, queryClient } from '../core/query-client.ts';
import { may } from '../core/role.ts';
import { useCore } from '../core/use-core.ts';
import { createStore, useStore } from '../ui/store.ts';
import { toastError } from '../ui/toast.tsx';

const TICK_MS = 1000;

/** The core's own state. Nothing here remembers a key press, so no desk can drift from what is on air. */
export function useAir() {
  const air = useCore('desk', {}).data;
  const reachable = useStore(coreReachable);
  // Out of touch, this desk cannot know what is on air, so no part of it may claim that anything is.
  return useMemo(() => (air && !reachable ? { ...air, onAir: undefined } : air), [air, reachable]);
}

/** Only a producer is told the outputs' token. Any other link fetches pictures with its own. */
export function useOutputs() {
  const whole = useCore('outputs', may('outputs') ? {} : undefined).data;
  const health = useCore('outputs/health', may('outputs') ? undefined : {}).data;
  return whole ?? (health && { ...health, origins: [], token: pageToken });
}

export const useAirSettings = () => useCore('air-settings', {}).data;

/** Approvals go stale, outputs go quiet and the match clock runs, with no event to say so. */
export function useAirClock() {
  useEffect(() => {
    const timer = setInterval(() => {
      for (const name of ['desk', 'outputs', 'outputs/health', 'match'])
        void queryClient.refetchQueries({ queryKey: [name], type: 'active' }, { cancelRefetch: false });
    }, TICK_MS);
    return () => clearInterval(timer);
  }, []);
}

/** The time by the core's clock, which this machine's may not match. */
export function coreNowMs(): number | undefined {
  const state = queryClient.getQueryState<DeskView>(['desk', {}]);
  return state?.data && state.data.nowMs + Math.max(0, Date.now() - state.dataUpdatedAt);
}

/** This desk's last decision, which the screen may not show yet. A later command, such as a take, may have ended it. */
export const lastDecision = createStore<{ postId: string; decision: Decision; atMs: number } | undefined>(undefined);

/** Sends a command at once, and shows a refusal. Resolves to whether it was done. */
export async function send<Name extends OperationName>(name: Name, input: InputOf<Name>) {
  try {
    if (name === 'desk/take' && !coreReachable.get()) throw new Error('Not taken: this desk is out of touch.');
    await call(name, input);
    lastDecision.set(undefined);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

export const changeAirSettings = (change: Partial<AirSettings>) => send('air-settings/update', change);
