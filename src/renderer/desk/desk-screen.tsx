import './desk.css';
import { Columns3 } from 'lucide-react';
import { useMemo } from 'react';
import { matchClock } from '../../shared/match-clock.ts';
import { matchTitle } from '../../shared/match.ts';
import { AirPanel } from '../air/air-panel.tsx';
import { ReleaseReason } from '../air/release-reason.tsx';
import { goTo } from '../core/navigation.ts';
import { useOpenMatchId } from '../core/open-match.ts';
import { useCore } from '../core/use-core.ts';
import { RejectReason } from '../lab/desk/reject-reason.tsx';
import { timeOfDay } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Empty, Unanswered } from '../ui/placeholder.tsx';
import { useDecisionKeys } from './card/card-actions.tsx';
import { type Desk, DeskContext } from './desk-context.ts';
import { Inspector } from './inspector/inspector.tsx';
import { Workspace } from './workspace.tsx';
import { ReferDialog } from '../air/refer-dialog.tsx';

export function DeskScreen() {
  const matchId = useOpenMatchId();
  if (matchId) return <MatchDesk key={matchId} matchId={matchId} />;
  return (
    <Empty
      icon={Columns3}
      title="No match is open"
      action={
        <Button tone="primary" onClick={() => goTo('matches')}>
          Choose a match
        </Button>
      }
    >
      The desk ranks the posts of one match at a time.
    </Empty>
  );
}

function MatchDesk({ matchId }: { matchId: number }) {
  const overview = useCore('match', { matchId });
  const reported = useCore('moments', { matchId });
  const match = overview.data?.match;
  const moments = reported.data?.moments;
  const desk = useMemo((): Desk | undefined => {
    if (!match || !moments) return undefined;
    return {
      matchId,
      match,
      moments,
      clockAt: (time) => matchClock(match, moments, new Date(time).getTime()) ?? timeOfDay(time),
    };
  }, [matchId, match, moments]);
  useDecisionKeys(matchId);
  if (!desk) return <Unanswered query={match ? reported : overview} what="the match" />;
  return (
    <DeskContext value={desk}>
      <div className="desk">
        <h1 className="unseen">{matchTitle(desk.match)}</h1>
        <Workspace />
        <RejectReason />
        <ReleaseReason />
        <ReferDialog />
        <div className="desk-side">
          <AirPanel />
          <Inspector />
        </div>
      </div>
    </DeskContext>
  );
}
