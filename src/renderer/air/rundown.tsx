import './rundown.css';
import { ListX, TriangleAlert, X } from 'lucide-react';
import { type DragEvent, type WheelEvent, useEffect, useRef } from 'react';
import type { DeskView, RundownItem } from '../../shared/contract/desk.ts';
import { may } from '../core/role.ts';
import { useAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { age } from '../text/format.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { send, useAir } from './air-state.ts';

const DRAGGED = 'application/x-touchline-item';

/** Most mice have only an upright wheel. */
const scrollSideways = ({ currentTarget, deltaY }: WheelEvent) => currentTarget.scrollBy(deltaY, 0);

/** The approved posts, in running order. */
export function Rundown() {
  const air = useAir();
  const { rundown = [], preview } = air ?? {};
  const at = rundown.findIndex(({ id }) => id === preview?.id);
  const move = (by: number) => preview && send('desk/move', { itemId: preview.id, to: Math.max(0, at + by) });
  const tidy = () => send('desk/tidy', {});
  useAction('air.next', () => send('desk/next', {}));
  useAction('air.previous', () => send('desk/previous', {}));
  useAction('air.earlier', () => move(-1));
  useAction('air.later', () => move(1));
  return (
    <section className="rundown" aria-label="Rundown" data-mode={air?.mode}>
      <div className="rundown-head">
        <h2 className="eyebrow">Rundown</h2>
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
      </div>
      {air && rundown.length > 0 ? (
        <ol onWheel={scrollSideways}>
          {rundown.map((item, index) => (
            <Item key={item.id} item={item} index={index} air={air} />
          ))}
        </ol>
      ) : (
        <p className="note">
          Approved posts wait here. <KeyHint action="air.previous" /> and <KeyHint action="air.next" /> choose the one
          in preview, and only <KeyHint action="air.take" /> airs it.
        </p>
      )}
    </section>
  );
}

function Item({ item, index, air }: { item: RundownItem; index: number; air: DeskView }) {
  const { id, matchId, graphic, obstacle, airedMs } = item;
  const { post } = graphic;
  const element = useRef<HTMLLIElement>(null);
  const isCued = id === air.preview?.id;
  const isOnAir = id === air.onAir?.itemId;
  useEffect(() => {
    if (isCued) element.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isCued, index]);

  const onDrop = ({ dataTransfer }: DragEvent) =>
    send('desk/move', { itemId: Number(dataTransfer.getData(DRAGGED)), to: index });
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
        onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED, String(id))}
        onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED) && event.preventDefault()}
        onDrop={onDrop}
      >
        <span className="row">
          {label && <span className="tally">{label}</span>}
          {obstacle && !isOnAir && <TriangleAlert aria-label={obstacle} />}
          <bdi className="clip">{post.name || post.handle}</bdi>
          <span className="note figure push" title="Match minute, and the age of its approval">
            {[post.minute, age(air.nowMs - item.approved.atMs)].filter(Boolean).join(' · ')}
          </span>
        </span>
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
