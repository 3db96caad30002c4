import { skipToken, useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { call } from '../../core/connection.ts';
import { Button } from '../../ui/button.tsx';
import { refreshLab } from '../refresh.ts';

const POLL_MS = 2000;

/** Says when the list on screen is out of date. It asks at intervals, which also keeps the list alive in the core. */
export function NewerScores({ matchId, listId }: { matchId: number; listId?: string }) {
  const { data } = useQuery({
    queryKey: ['lab/list-state', { matchId, listId }],
    queryFn: listId ? () => call('lab/list-state', { matchId, listId }) : skipToken,
    refetchInterval: POLL_MS,
    refetchIntervalInBackground: true,
  });
  // It keeps its room, so that the table does not move when it appears.
  return (
    <span className="push" style={{ visibility: data?.isStale ? undefined : 'hidden' }}>
      <Button small icon={RefreshCw} title="Newer posts, scores or decisions wait. Bring them in." onClick={refreshLab}>
        Newer scores
      </Button>
    </span>
  );
}
