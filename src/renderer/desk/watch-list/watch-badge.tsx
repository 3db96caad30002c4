import { Eye } from 'lucide-react';
import { useCore } from '../../core/use-core.ts';
import { capital } from '../../text/format.ts';
import { Badge } from '../../ui/badge.tsx';

/** Marks an author who is on the watch list, in any view. */
export function WatchBadge({ handle }: { handle?: string }) {
  const { accounts } = useCore('watch-list', {}).data ?? {};
  const kind = accounts?.find((account) => account.handle.toLowerCase() === handle?.toLowerCase())?.kind;
  return (
    kind && (
      <Badge tone="accent" icon={Eye} title="This handle is on the watch list">
        {capital(kind)}
      </Badge>
    )
  );
}
