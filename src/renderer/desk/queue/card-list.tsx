import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Card } from '../../../shared/contract/queues.ts';
import type { NetworkScore } from '../../lab/figures.ts';
import { PostCard } from '../card/post-card.tsx';
import type { Cursor } from './use-cursor.ts';

const USUAL_CARD_PX = 120;
const NEAR_END_CARDS = 8;

const revealed = new WeakSet<Cursor>();

interface CardListProps {
  score: NetworkScore;
  cards: Card[];
  departed: Set<string>;
  /** Of the card under the cursor. */
  index?: number;
  /** Given while this is the queue that the keys act on. Each new value brings its card into view. */
  cursor?: Cursor;
  onSelect(cursor: Cursor): void;
  onSimilar(postId: string): void;
  /** Whether the pointer is over the list, or the list is scrolled. */
  onHand(inHand: boolean): void;
  onNearEnd(): void;
}

export function CardList({
  score,
  cards,
  departed,
  index,
  cursor,
  onSelect,
  onSimilar,
  onHand,
  onNearEnd,
}: CardListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const tabStop = index ?? 0;
  // oxlint-disable-next-line react/incompatible-library -- a caution for React Compiler, which the build does not use
  const virtualizer = useVirtualizer({
    count: cards.length,
    getScrollElement: () => scroller.current,
    getItemKey: (at) => cards[at]!.post.id,
    estimateSize: () => USUAL_CARD_PX,
    overscan: 2,
    // The card that holds the focus stays in the page however far the list is scrolled.
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), tabStop])].sort((a, b) => a - b),
  });

  const nearEnd = (virtualizer.range?.endIndex ?? 0) >= cards.length - NEAR_END_CARDS;
  const loadMore = useEffectEvent(onNearEnd);
  useEffect(() => {
    if (nearEnd) loadMore();
  }, [nearEnd, cards.length]);

  const reveal = useEffectEvent(() => {
    const card = scroller.current?.querySelector<HTMLElement>(`[data-index="${tabStop}"] article`);
    if (card?.matches(':hover:focus-within')) return;
    virtualizer.scrollToIndex(tabStop);
    if (!card?.contains(document.activeElement)) card?.focus({ preventScroll: true });
  });
  // A list that redraws while the editor types or drags a slider must not take the focus from them.

  const items = virtualizer.getVirtualItems();
  const topId = items.length > 0 ? cards[0]?.post.id : undefined;
  useEffect(() => {
    // No card is in the page until the list has been measured.
    if (!cursor || !topId) return;
    const focus = document.activeElement;
    if (!revealed.has(cursor) || focus === document.body || scroller.current?.contains(focus)) reveal();
    revealed.add(cursor);
  }, [cursor, topId]);

  const reportHand = ({ currentTarget: list }: { currentTarget: HTMLElement }) =>
    onHand(list.matches(':hover') || list.scrollTop > 0);
  useEffect(() => () => onHand(false), [onHand]);

  return (
    <div
      ref={scroller}
      className="card-list"
      onPointerEnter={reportHand}
      onPointerLeave={reportHand}
      onScroll={reportHand}
    >
      <ol style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index: at, key, start }) => (
          <li
            key={key}
            ref={virtualizer.measureElement}
            data-index={at}
            aria-posinset={at + 1}
            aria-setsize={cards.length}
            style={{ translate: `0 ${start}px` }}
          >
            <PostCard
              card={cards[at]!}
              score={score}
              selected={at === index}
              tabStop={at === tabStop}
              departed={departed.has(cards[at]!.post.id)}
              onSelect={onSelect}
              onSimilar={onSimilar}
            />
          </li>
        ))}
      </ol>
    </div>
  );
}
