import { Play } from 'lucide-react';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import { matchTitle } from '../../shared/match.ts';
import { openDesk } from '../core/navigation.ts';
import { useCommand } from '../core/use-core.ts';
import { Button } from '../ui/button.tsx';

/** Plays a stored match again as a rehearsal, and opens it on the desk. */
export function ReplayButton({ stored: { id, match, posts } }: { stored: StoredMatch }) {
  const start = useCommand('replay/start');
  return (
    <Button
      icon={Play}
      aria-label={`Replay ${matchTitle(match)}`}
      title="Play it again as a rehearsal"
      disabled={posts === 0 || start.isPending}
      // The promise outlives this row, which leaves the list if it is the replay's own.
      onClick={() =>
        start.mutateAsync({ matchId: id }).then(
          ({ matchId }) => openDesk(matchId),
          () => {},
        )
      }
    >
      Replay
    </Button>
  );
}
