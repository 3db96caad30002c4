import { memo, useEffect, useState } from 'react';
import { Rundown } from '../air/rundown.tsx';
import { useRemembered } from '../core/desk-memory.ts';
import { wantedMoment } from '../core/navigation.ts';
import { useAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { Football } from '../ui/football.tsx';
import { Empty } from '../ui/placeholder.tsx';
import { useStore } from '../ui/store.ts';
import { type View, type PaneName, type Subject, useDesk } from './desk-context.ts';
import { Filters } from './filters/filters.tsx';
import { MomentBar } from './moments/moment-bar.tsx';
import { latestGoal } from './moments/standing.ts';
import { SubjectHeading } from './moments/subject-heading.tsx';
import { QueuePane } from './queue/queue-pane.tsx';
import { type Narrowing, QueueToolbar } from './queue/queue-toolbar.tsx';
import { Timeline } from './timeline/timeline.tsx';

/** The filters, the timeline and the two queues, and what the editor has chosen among them. */
export const Workspace = memo(function Workspace() {
  const { matchId, moments } = useDesk();
  const [subject, setSubject] = useRemembered<Subject | undefined>(`${matchId} subject`, undefined);
  const [narrowing, setNarrowing] = useRemembered<Narrowing>(`${matchId} narrowing`, {});
  const [matchView, setMatchView] = useRemembered<View>(`${matchId} match view`, { view: 'reactions' });
  const [momentView, setMomentView] = useRemembered<View>(`${matchId} moment view`, { view: 'reactions' });
  // `visit` rises each time the editor sends the cursor to a queue.
  const [focus, setFocus] = useState<{ pane: PaneName; visit: number }>({ pane: 'match', visit: 0 });

  const momentId = subject && 'momentId' in subject ? subject.momentId : undefined;
  const isMissing = momentId !== undefined && !moments.some(({ id }) => id === momentId);
  // A moment that was just marked is opened before the list has it, and must not be taken for one that has gone.
  const [listedId, setListedId] = useState<string>();
  if (!isMissing && listedId !== momentId) setListedId(momentId);
  const goal = latestGoal(moments);
  if ((!subject || (isMissing && listedId === momentId)) && goal) setSubject({ momentId: goal.id });
  const shown = isMissing ? undefined : subject;

  const visit = (pane: PaneName) => setFocus((last) => ({ pane, visit: last.visit + 1 }));
  const open = (next: Subject) => {
    setSubject(next);
    if (momentView.view === 'held' || momentView.view === 'rejected') setMomentView({ view: 'reactions' });
    visit('moment');
  };
  // Sent from another match or screen, an editor expects the moment's best post under the cursor, whatever was left here.
  const wanted = useStore(wantedMoment);
  const [arrival, setArrival] = useState({ wanted: undefined as typeof wanted, count: 0 });
  if (wanted?.matchId === matchId && wanted !== arrival.wanted) {
    setArrival({ wanted, count: arrival.count + 1 });
    setNarrowing({});
    open({ momentId: wanted.momentId });
    setMomentView({ view: 'reactions' });
  }
  useEffect(() => void (arrival.wanted && wantedMoment.set(undefined)), [arrival]);
  useAction('queue.match', () => visit('match'));
  useAction('queue.moment', () => visit('moment'), shown !== undefined);

  const activePane = shown ? focus.pane : 'match';
  const paneProps = (pane: PaneName) => ({
    active: activePane === pane,
    visit: focus.pane === pane ? focus.visit : 0,
    onActivate: () => setFocus((last) => (last.pane === pane ? last : { pane, visit: 0 })),
  });

  return (
    <>
      <Filters
        onShow={(view) => {
          // The funnel counts the whole match.
          setNarrowing({});
          setMatchView(view);
          visit('match');
        }}
      />
      <div className="desk-centre">
        <Timeline subject={shown} onOpen={open}>
          <MomentBar subject={shown} onOpen={open} />
        </Timeline>
        <QueueToolbar narrowing={narrowing} onChange={setNarrowing} onDone={() => visit(activePane)} />
        <div className="desk-queues">
          <QueuePane
            label="Match queue"
            heading={<h2>Whole match</h2>}
            scope={{ matchId, ...narrowing }}
            view={matchView}
            onView={setMatchView}
            {...paneProps('match')}
          />
          {shown ? (
            <QueuePane
              key={JSON.stringify([shown, arrival.count])}
              label="Moment queue"
              heading={<SubjectHeading subject={shown} />}
              scope={{ matchId, ...narrowing, ...shown }}
              view={momentView}
              onView={setMomentView}
              {...paneProps('moment')}
            />
          ) : (
            <section className="queue" aria-label="Moment queue">
              <Empty icon={Football} title="No moment is open">
                The first goal opens here by itself. Click a marker or drag across the timeline, or mark a goal with{' '}
                <KeyHint action="moment.mark" />.
              </Empty>
            </section>
          )}
        </div>
        <Rundown />
      </div>
    </>
  );
});
