import { keepPreviousData, replaceEqualDeep, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { MOST_CARDS, type Queue } from '../../../shared/contract/queues.ts';
import { call } from '../../core/connection.ts';
import { ownEdits } from '../../core/settings.ts';
import type { Listing } from '../desk-context.ts';
import { type Answer, steadyList, waitingChanges } from './steady-list.ts';

const PAGE = 40;

type Fetched = Queue & Answer & { asked: string };

const read = ({ view, ...scope }: Listing, limit: number) =>
  view === 'watch-list' ? call('watch-list/posts', { ...scope, limit }) : call('queue', { ...scope, view, limit });

/** Keeps each unchanged card's identity wherever it has moved to, so that it is not drawn again. */
function shareCards(last: Fetched | undefined, next: Fetched): Fetched {
  const known = new Map(last?.cards.map((card) => [card.post.id, card]));
  const shared = { ...next, cards: next.cards.map((card) => replaceEqualDeep(known.get(card.post.id), card)) };
  return last && replaceEqualDeep(last, shared) === last ? last : shared;
}

/** A queue that follows the core until it is held `still`, and then counts what is waiting. */
export function useSteadyQueue(request: Listing, still: boolean) {
  const asked = JSON.stringify(request);
  const [paging, setPaging] = useState({ asked, limit: PAGE });
  const limit = paging.asked === asked ? paging.limit : PAGE;
  const query = useQuery({
    queryKey: ['queue', request, limit],
    async queryFn(): Promise<Fetched> {
      const question = `${ownEdits.get()} ${asked}`;
      return { ...(await read(request, limit)), asked, question, limit };
    },
    structuralSharing: (last, next) => shareCards(last as Fetched | undefined, next as Fetched),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const latest = query.data;
  const [drawn, setDrawn] = useState<{ shown: Answer; from: Fetched; still: boolean }>();
  if (latest && (drawn?.from !== latest || drawn.still !== still)) {
    setDrawn({ shown: steadyList(drawn?.shown, latest, still), from: latest, still });
  }
  const cards = latest && drawn?.shown.cards;
  const waiting = useMemo(() => waitingChanges(cards ?? [], latest?.cards ?? []), [cards, latest]);

  return {
    query,
    cards,
    waiting,
    /** Which request the cards answer: the one before, while a new one loads. */
    answers: latest?.asked,
    isCurrent: latest?.asked === asked,
    apply: () => latest && setDrawn({ shown: latest, from: latest, still }),
    loadMore() {
      if (latest?.hasMore && !query.isPlaceholderData) setPaging({ asked, limit: Math.min(MOST_CARDS, limit + PAGE) });
    },
  };
}
