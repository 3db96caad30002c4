import './segments.css';
import { CornerRightDown, Play } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { DeskView } from '../../../shared/contract/desk.ts';
import { may } from '../../core/role.ts';
import { useAction } from '../../keys/actions.ts';
import { KeyHint } from '../../keys/key-hint.tsx';
import { runningTime } from '../../text/format.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { toast } from '../../ui/toast.tsx';
import { send } from '../air-state.ts';
import { keepFocus } from '../keep-focus.ts';
import { dropTarget } from './dragging.ts';
import { type OpenSegment, itemsOf, preparing, secondsOf, waitingOf } from './open-segment.ts';

/** The named rundowns. A desk that has only the main one sees nothing here. */
export function SegmentBar({ air, open }: { air: DeskView; open: OpenSegment }) {
  const { segments, currentSegmentId, preview } = air;
  // Once the segment in hand has started or gone, this desk follows the current one again.
  useEffect(() => void (open.isCurrent && preparing.set(null)), [open.isCurrent]);
  const tabs = useRef<HTMLDivElement>(null);
  useEffect(
    () =>
      void tabs.current
        ?.querySelector(`[data-id='${open.id}']`)
        ?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
    [open.id],
  );

  const show = (id: number) => preparing.set(id === currentSegmentId ? null : id);
  const sendTo = (segmentId: number, itemId: number) => void send('desk/segment/send', { itemId, segmentId });
  const stray =
    preview && preview.segmentId !== open.id && !preview.carousel && !preview.graphic.crowd ? preview : undefined;
  const bring = () =>
    stray ? sendTo(open.id, stray.id) : toast({ message: 'Preview a post of another segment first.' });
  const start = () =>
    open.isCurrent
      ? toast({ message: 'Open the segment to start first.' })
      : send('desk/segment/start', { segmentId: open.id });
  const hasSeveral = segments.length > 1;
  const at = segments.findIndex(({ id }) => id === open.id);
  useAction('segment.open', () => show(segments[(at + 1) % segments.length]!.id), hasSeveral);
  useAction('segment.start', start, hasSeveral);
  useAction('segment.bring', bring, hasSeveral);
  if (!hasSeveral) return null;

  return (
    <section className="segment-bar row" aria-label="Segments" data-mode={air.mode}>
      <div ref={tabs} className="segment-tabs">
        {segments.map(({ id, name }) => {
          const waiting = waitingOf(itemsOf(air, id));
          return (
            <button
              key={id}
              type="button"
              data-id={id}
              aria-pressed={id === open.id}
              onMouseDown={keepFocus}
              onClick={() => show(id)}
              {...dropTarget((itemId) => sendTo(id, itemId))}
            >
              {name}
              {id === currentSegmentId && <span className="tally">Current</span>}
              {waiting.length > 0 && (
                <span className="note figure" title="The air time of its waiting posts">
                  {runningTime(secondsOf(waiting))}
                </span>
              )}
            </button>
          );
        })}
      </div>
      {stray && may('desk/segment/send') && (
        <IconButton small icon={CornerRightDown} label={`Move the preview to ${open.name}`} onClick={bring} />
      )}
      {!open.isCurrent && may('desk/segment/start') && (
        <Button small icon={Play} aria-label={`Start ${open.name}`} onMouseDown={keepFocus} onClick={start}>
          Start <KeyHint action="segment.start" />
        </Button>
      )}
    </section>
  );
}
