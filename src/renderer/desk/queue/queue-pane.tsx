import './queue.css';
import { ArrowUp } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { InputOf } from '../../../shared/contract/index.ts';
import { useAction } from '../../keys/actions.ts';
import { KeyHint } from '../../keys/key-hint.tsx';
import { count } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Unanswered } from '../../ui/placeholder.tsx';
import { type View, currentCard, leadingScoreOf } from '../desk-context.ts';
import { EmptyWatchList, WatchListTools } from '../watch-list/watch-list-tools.tsx';
import { CardList } from './card-list.tsx';
import { EmptyQueue } from './empty-queue.tsx';
import { ExportButton } from './export-button.tsx';
import { QueueHead } from './queue-head.tsx';
import { useCursor } from './use-cursor.ts';
import { useSteadyQueue } from './use-steady-queue.ts';

interface QueuePaneProps {
  label: string;
  heading: ReactNode;
  scope: InputOf<'queue'>;
  view: View;
  /** The queue that the keys act on. */
  active: boolean;
  visit: number;
  onView(view: View): void;
  onActivate(): void;
}

export function QueuePane({ label, heading, scope, view, active, visit, onView, onActivate }: QueuePaneProps) {
  const { cursor, setCursor, settling } = useCursor(visit, JSON.stringify([scope, view]));
  const [inHand, setInHand] = useState(false);
  // A card's near-duplicates belong to the view that had the card, and close when the view changes.
  const [opened, setOpened] = useState<{ postId?: string; view: View }>();
  const similarTo = opened?.view === view ? opened.postId : undefined;
  const setSimilarTo = (postId?: string) => setOpened({ postId, view });
  const request = { ...scope, ...view, similarTo };
  const queue = useSteadyQueue(request, cursor ? !settling : inHand);
  const { cards, waiting } = queue;

  const index =
    cursor && cards?.length
      ? Math.max(
          0,
          cards.findIndex(({ post }) => post.id === cursor.postId),
        )
      : undefined;
  const card = cards?.[index ?? 0];
  useEffect(() => {
    if (!active) return;
    currentCard.set(
      card && { card, view: view.view, momentId: scope.momentId, rank: (index ?? 0) + 1, chosen: index !== undefined },
    );
    return () => currentCard.set(undefined);
  }, [active, card, index, view.view, scope.momentId]);

  const move = (by: number) =>
    setCursor({ postId: (index === undefined ? card : (cards?.[index + by] ?? card))?.post.id });
  const apply = () => {
    queue.apply();
    setCursor({});
  };
  const toggleView = (next: View['view']) => {
    onView({ view: view.view === next ? 'reactions' : next });
    setCursor({});
  };
  const back = () => {
    setCursor(similarTo ? { postId: similarTo } : undefined);
    setSimilarTo(undefined);
  };
  useAction('post.next', () => move(1), active);
  useAction('post.previous', () => move(-1), active);
  useAction('queue.apply', apply, active);
  useAction('queue.back', back, active);
  useAction('queue.view', () => toggleView('voices'), active);
  useAction('queue.held', () => toggleView('held'), active);
  useAction('queue.rejected', () => toggleView('rejected'), active);
  useAction('queue.watch-list', () => toggleView('watch-list'), active);
  useAction('post.similar', () => (similarTo ? back() : card?.similar && setSimilarTo(card.post.id)), active);

  return (
    <section
      className="queue"
      aria-label={label}
      aria-busy={!queue.isCurrent}
      data-active={active}
      onFocusCapture={onActivate}
    >
      <QueueHead
        heading={heading}
        watchList={
          <WatchListTools
            isOpen={view.view === 'watch-list'}
            active={active}
            onToggle={() => toggleView('watch-list')}
          />
        }
        tools={
          view.view !== 'watch-list' && (
            <ExportButton small what="this queue" request={{ ...request, view: view.view }} />
          )
        }
        total={queue.query.data?.total}
        view={view}
        showsCopies={similarTo !== undefined}
        onView={onView}
        onBack={back}
      />
      <div className="queue-body">
        {waiting.differs && (
          <Button className="queue-waiting" tone="primary" small icon={ArrowUp} onClick={apply}>
            {waiting.added > 0 ? `${count(waiting.added)} new` : 'New order'}
            {active && <KeyHint action="queue.apply" />}
          </Button>
        )}
        {!cards && <Unanswered query={queue.query} what="the queue" />}
        {cards?.length === 0 &&
          (view.view === 'watch-list' ? <EmptyWatchList /> : <EmptyQueue request={{ ...request, view: view.view }} />)}
        {cards && cards.length > 0 && (
          <CardList
            score={leadingScoreOf(view.view)}
            key={queue.answers}
            cards={cards}
            departed={waiting.departed}
            index={index}
            cursor={active ? cursor : undefined}
            onSelect={setCursor}
            onSimilar={setSimilarTo}
            onHand={setInHand}
            onNearEnd={queue.loadMore}
          />
        )}
      </div>
    </section>
  );
}
