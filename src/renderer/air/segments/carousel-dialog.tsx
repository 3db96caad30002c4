import './picks.css';
import { GalleryHorizontal } from 'lucide-react';
import { useState } from 'react';
import { airSeconds } from '../../../shared/air-time.ts';
import type { Look } from '../../../shared/air.ts';
import type { DeskView, RundownItem } from '../../../shared/contract/desk.ts';
import { MOST_SLIDES, SLIDE_SECONDS } from '../../../shared/contract/segments.ts';
import { useRemembered } from '../../core/desk-memory.ts';
import { useCommand } from '../../core/use-core.ts';
import { plural, runningTime } from '../../text/format.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Choice, TextField } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Empty } from '../../ui/placeholder.tsx';
import { Monitor } from '../monitor.tsx';
import { waitingOf } from './open-segment.ts';

/** Draws every post as it will air, and puts the chosen ones in preview as one carousel. */
export function CarouselDialog({ air, onClose }: { air: DeskView; onClose(): void }) {
  // Fixed on opening, so that another desk's approval never joins the list unseen.
  const [offered] = useState(air.rundown);
  const [ticked, setTicked] = useState(
    () =>
      new Set(
        waitingOf(offered)
          .filter(({ obstacle }) => !obstacle)
          .slice(0, MOST_SLIDES)
          .map(({ id }) => id),
      ),
  );
  /** By item id, whether it overflowed when it was drawn. */
  const [drawn, setDrawn] = useState<Record<number, boolean>>({});
  const [typed, setTyped] = useRemembered('carousel seconds', String(SLIDE_SECONDS.usual));
  const [loop, setLoop] = useRemembered('carousel loop', false);
  const cue = useCommand('desk/carousel', { inline: true });

  const seconds = Number(typed);
  const items = offered.flatMap(({ id }) => air.rundown.find((item) => item.id === id) ?? []);
  const faultOf = ({ id, obstacle }: RundownItem) =>
    obstacle ?? (drawn[id] ? 'It overflows this template.' : undefined);
  const chosen = items.filter((item) => ticked.has(item.id) && !faultOf(item));
  const secondsOf = ({ graphic }: RundownItem) =>
    Math.max(Math.round(seconds), airSeconds(graphic.post, graphic.template));
  const total = chosen.reduce((sum, item) => sum + secondsOf(item), 0);
  const unconfirmed = chosen.filter((item) => item.unconfirmed).length;
  const submit = {
    label: 'Put in preview',
    disabled: chosen.length < 2 || chosen.some(({ id }) => !(id in drawn)) || cue.isPending,
    run: () => cue.mutate({ itemIds: chosen.map(({ id }) => id), seconds, loop }, { onSuccess: onClose }),
  };
  const summary = (
    <span className="note figure">
      {plural(chosen.length, 'post')}, {runningTime(total)}. One take plays them, and later approvals do not join.
    </span>
  );
  return (
    <Dialog title="Carousel" size="wide" submit={submit} actions={summary} error={cue.error} onClose={onClose}>
      <div className="pick-options">
        <TextField
          label="Seconds a post"
          type="number"
          required
          min={SLIDE_SECONDS.least}
          max={SLIDE_SECONDS.most}
          value={typed}
          onChange={setTyped}
        />
        <Choice label="Loop until cleared" checked={loop} onChange={setLoop} />
        <span className="note push">A post that takes longer to read stays longer.</span>
      </div>
      {unconfirmed > 0 && (
        <Notice tone="warning">
          The network has not yet confirmed that {plural(unconfirmed, 'prepared post')} still{' '}
          {unconfirmed === 1 ? 'stands' : 'stand'}.
        </Notice>
      )}
      {items.length < 2 && <Empty icon={GalleryHorizontal} title="Approve two posts or more for the current rundown" />}
      <ol className="picks">
        {items.map((item) => (
          <Slide
            key={item.id}
            item={item}
            look={air.look}
            place={chosen.indexOf(item) + 1}
            seconds={secondsOf(item)}
            fault={faultOf(item)}
            onTick={() => setTicked(ticked.symmetricDifference(new Set([item.id])))}
            onDrawn={(overflows) => setDrawn((last) => ({ ...last, [item.id]: overflows }))}
          />
        ))}
      </ol>
    </Dialog>
  );
}

interface SlideProps {
  item: RundownItem;
  look: Look;
  /** From 1, or 0 if it is left out. */
  place: number;
  seconds: number;
  fault?: string;
  onTick(): void;
  onDrawn(overflows: boolean): void;
}

function Slide({ item: { graphic, airedMs }, look, place, seconds, fault, onTick, onDrawn }: SlideProps) {
  const { name, handle, text, quoted } = graphic.post;
  const notes = [airedMs !== undefined && 'Aired', place > 0 && `No. ${place}`, `${seconds} s`];
  return (
    <li data-chosen={place > 0}>
      <Monitor
        preview
        frame={{ graphic, look, cut: true, rehearsal: false }}
        onDrawn={(_frame, overflows) => onDrawn(overflows)}
      />
      <fieldset className="row" disabled={fault !== undefined}>
        <Choice label={name || handle || 'Unknown author'} checked={place > 0} onChange={onTick} />
        <span className="note figure push">{notes.filter(Boolean).join(' · ')}</span>
      </fieldset>
      <p dir="auto">{text}</p>
      {quoted && <blockquote dir="auto">{quoted.text}</blockquote>}
      {fault && <p className="pick-fault">{fault}</p>}
    </li>
  );
}
