import './audience.css';
import { FlaskConical } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { AudienceId } from '../../shared/contract/audience.ts';
import { useOpenMatchId } from '../core/open-match.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { Progress } from '../ui/progress.tsx';
import { EffectsPanel } from './effects-panel.tsx';
import { FeedPanel } from './feed-panel.tsx';
import { FiltersPanel } from './filters-panel.tsx';
import { LogPanel } from './log-panel.tsx';
import { ModelPanel } from './model-panel.tsx';
import { Panel } from './panel.tsx';
import { type Namer, namer } from './topic-names.ts';
import { TopicsPanel } from './topics-panel.tsx';
import { ViewerPanel } from './viewer-panel.tsx';

const OWN_LABELS = namer();

export function AudienceScreen() {
  const matchId = useOpenMatchId();
  const topics = useCore('topics', matchId === undefined ? undefined : { matchId });
  const nameOf = useMemo(() => namer(topics.data && [...topics.data.topics, ...topics.data.unqueued]), [topics.data]);
  const [isSimulated, setSimulated] = useState(false);
  const simulate = useCommand('audience/simulate');
  const startSimulation = () => {
    setSimulated(true);
    simulate.mutate({}, { onError: () => setSimulated(false) });
  };
  const simulateButton = (
    <Button icon={FlaskConical} onClick={startSimulation}>
      Try a simulation
    </Button>
  );

  return (
    <Page title="Audience" lead="What the crowd is talking about, and which set of posts each viewer will engage with.">
      {isSimulated ? (
        <>
          <Notice
            tone="warning"
            action={
              <Button small className="push" onClick={() => setSimulated(false)}>
                Leave the simulation
              </Button>
            }
          >
            These viewers and topics are invented, to show what a log gives. They say nothing of your audience, and the
            feed never uses them.
          </Notice>
          <div className="audience-grid">
            <Learnt audience="simulation" nameOf={OWN_LABELS} />
          </div>
        </>
      ) : (
        <div className="audience-grid">
          {matchId === undefined ? (
            <Panel
              wide
              title="No match is open"
              about="Topics and the viewers’ log belong to a match. Open one in Matches."
            >
              <div>{simulateButton}</div>
            </Panel>
          ) : (
            <>
              <TopicsPanel query={topics} />
              <LogPanel matchId={matchId} nameOf={nameOf} simulateButton={simulateButton} />
              <FeedPanel matchId={matchId} />
              <Learnt key={matchId} audience={matchId} nameOf={nameOf} />
            </>
          )}
        </div>
      )}
    </Page>
  );
}

/** What a log and its model show. */
function Learnt({ audience, nameOf }: { audience: AudienceId; nameOf: Namer }) {
  const { topics = [], report, training } = useCore('audience', { audience }).data ?? {};
  const simulated = audience === 'simulation';
  if (simulated && !report) {
    return (
      <Panel wide simulated title="Training" about={training?.message ?? 'Inventing viewers'}>
        <Progress label="Training" share={training?.share} />
      </Panel>
    );
  }
  return (
    <>
      {report && <ModelPanel report={report} simulated={simulated} />}
      {report && report.timeFilters.length > 0 && <FiltersPanel report={report} simulated={simulated} />}
      {report && report.variant !== 'logistic' && (
        <EffectsPanel report={report} totals={topics} nameOf={nameOf} simulated={simulated} />
      )}
      {topics.some(({ shown, engaged }) => shown + engaged > 0) && <ViewerPanel audience={audience} nameOf={nameOf} />}
    </>
  );
}
