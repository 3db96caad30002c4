import './rundown.css';
import { GalleryHorizontal, ListTree, ListX, TriangleAlert, X } from 'lucide-react';
import { type WheelEvent, useEffect, useRef, useState } from 'react';
import type { DeskView, RundownItem } from '../../shared/contract/desk.ts';
import { may } from '../core/role.ts';
import { useAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { age } from '../text/format.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { send, useAir } from './air-state.ts';
import { useMatchName } from './match-name.ts';
import { CarouselDialog } from './segments/carousel-dialog.tsx';
import { placeIn } from './segments/carousel-status.tsx';
import { dragSource, dropTarget } from './segments/dragging.ts';
import { itemsOf, useOpenSegment } from './segments/open-segment.ts';
import { SegmentBar } from './segments/segment-bar.tsx';
import { SegmentsDialog } from './segments/segments-dialog.tsx';

/** Most mice have only an upright wheel. */
const scrollSideways = ({ currentTarget, deltaY }: WheelEvent) => currentTarget.scrollBy(deltaY, 0);

/** The approved posts of the open segment, in running order. */
export function Rundown() {
  const air = useAir();
  return air ? <OpenRundown air={air} /> : <section className="rundown" aria-label="Rundown" />;
}

function OpenRundown({ air }: { air: DeskView }) {
  const { preview } = air;
  const open = useOpenSegment(air);
  const [dialog, setDialog] = useState<'segments' | 'carousel'>();
  const close = () => setDialog(undefined);
  const at = preview ? itemsOf(air, preview.segmentId).findIndex(({ id }) => id === preview.id) : 0;
  const move = (by: number) => preview && send('desk/move', { itemId: preview.id, to: Math.max(0, at + by) });
  const tidy = () => send('desk/tidy', { segmentId: open.id });
  useAction('air.next', () => send('desk/next', {}));
  useAction('air.previous', () => send('desk/previous', {}));
  useAction('air.earlier', () => move(-1));
  useAction('air.later', () => move(1));
  useAction('segment.edit', () => setDialog('segments'));
  useAction('segment.carousel', () => setDialog('carousel'));
  return (
    <div>
      <SegmentBar air={air} open={open} />
      <section className="rundown" aria-label="Rundown" data-mode={air.mode} data-later={!open.isCurrent}>
        <div className="rundown-head">
          <h2 className="eyebrow">{open.isCurrent ? 'Rundown' : 'For later'}</h2>
          <Button
            small
            tone="quiet"
            icon={ListX}
            disabled={!may('desk/tidy')}
            title="Drop what has aired or gone stale"
            onClick={tidy}
          >
            Tidy
          </Button>
          <div className="row">
            {may('desk/segment/add') && (
              <IconButton small icon={ListTree} label="Segments" onClick={() => setDialog('segments')} />
            )}
            {may('desk/carousel') && open.isCurrent && open.items.length > 1 && (
              <IconButton small icon={GalleryHorizontal} label="Carousel" onClick={() => setDialog('carousel')} />
            )}
          </div>
        </div>
        {open.items.length > 0 ? (
          <ol onWheel={scrollSideways}>
            {open.items.map((item, index) => (
              <Item key={item.id} item={item} index={index} air={air} />
            ))}
          </ol>
        ) : open.isCurrent ? (
          <p className="note">
            Approved posts wait here. <KeyHint action="air.previous" /> and <KeyHint action="air.next" /> choose the one
            in preview, and only <KeyHint action="air.take" /> airs it.
          </p>
        ) : (
          <p className="note">
            <KeyHint action="post.approve" /> now approves for {open.name}, and <KeyHint action="segment.suggest" />{' '}
            suggests posts for it. <KeyHint action="post.preview" /> still previews a post to air now.
          </p>
        )}
      </section>
      {dialog === 'segments' && <SegmentsDialog air={air} onClose={close} />}
      {dialog === 'carousel' && <CarouselDialog air={air} onClose={close} />}
    </div>
  );
}

function Item({ item, index, air }: { item: RundownItem; index: number; air: DeskView }) {
  const { id, matchId, graphic, obstacle, airedMs } = item;
  const { post } = graphic;
  const element = useRef<HTMLLIElement>(null);
  const isCued = id === air.preview?.id;
  const isOnAir = id === air.onAir?.itemId;
  const isFollowed = isCued || (isOnAir && !air.preview);
  useEffect(() => {
    if (isFollowed) element.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isFollowed, index]);

  const match = useMatchName(item);
  const place = placeIn(air.onAir?.carousel, id) || placeIn(air.preview?.carousel, id);
  // A prepared post always waits for its segment, which is no cause for alarm.
  const isFaulty = item.segmentId === air.currentSegmentId ? obstacle !== undefined : item.stale;
  const onAirLabel = air.mode === 'live' ? 'On air' : 'Rehearsing';
  const label = isOnAir ? onAirLabel : isCued ? 'Preview' : airedMs !== undefined && 'Aired';
  return (
    <li ref={element} data-lit={isOnAir || isCued} data-on-air={isOnAir} data-post-id={post.id}>
      <button
        type="button"
        draggable={may('desk/move')}
        aria-current={isCued}
        title={`${obstacle ? `${obstacle}\n\n` : ''}${post.text}`}
        onClick={() => may('desk/preview') && send('desk/preview', { itemId: id })}
        {...dragSource(id)}
        {...dropTarget((itemId) => send('desk/move', { itemId, to: index }))}
      >
        <span className="row">
          {label && <span className="tally">{label}</span>}
          {place > 0 && !isCued && !isOnAir && (
            <span className="rundown-place figure" title="Its place in the carousel">
              <GalleryHorizontal />
              {place}
            </span>
          )}
          {isFaulty && !isOnAir && <TriangleAlert aria-label={obstacle} />}
          <bdi className="clip">{post.name || post.handle}</bdi>
          <span className="note figure push" title="Match minute, and the age of its approval">
            {[post.minute, age(air.nowMs - item.approved.atMs)].filter(Boolean).join(' · ')}
          </span>
        </span>
        {match && <span className="match-name clip">{match}</span>}
        <span className="rundown-text" dir="auto">
          {post.text}
        </span>
      </button>
      {may('desk/reopen') && (
        <IconButton
          small
          icon={X}
          label="Remove from the rundown"
          onClick={() => send('desk/reopen', { matchId, postId: post.id, seen: 'approved' })}
        />
      )}
    </li>
  );
}
