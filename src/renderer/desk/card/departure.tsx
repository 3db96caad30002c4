import { coreReachable } from '../../core/query-client.ts';
import { useCore } from '../../core/use-core.ts';
import { capital } from '../../text/format.ts';
import { HOLD_LABELS } from '../../text/labels.ts';
import { Badge } from '../../ui/badge.tsx';
import { useStore } from '../../ui/store.ts';
import { useDesk } from '../desk-context.ts';

/** Why a card that is still drawn has left its queue. */
export function Departure({ postId }: { postId: string }) {
  const { data, error } = useCore('inspect', { matchId: useDesk().matchId, postId });
  const reachable = useStore(coreReachable);
  if (error && reachable)
    return (
      <span data-erased>
        <Badge tone="danger">Deleted</Badge>
      </span>
    );
  if (data?.decision && !data.held.includes('blocked')) return <Badge>{capital(data.decision)}</Badge>;
  const [reason] = data?.held ?? [];
  if (reason) return <Badge tone="warning">Held: {HOLD_LABELS[reason].label}</Badge>;
  return data && <Badge>Moved</Badge>;
}
