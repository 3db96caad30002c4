import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { useAction } from '../../keys/actions.ts';
import type { Span } from '../desk-context.ts';
import { placeSpan } from './layout.ts';

interface SpanPickerProps {
  whole: Span;
  /** The span whose queue is open. */
  open?: Span;
  describe(span: Span): string;
  onPoint(span: Span | undefined): void;
  onPick(span: Span): void;
  children: ReactNode;
}

/** In minutes from the timeline's start. The two are equal until a span is stretched. */
type Selection = { anchor: number; head: number };

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

/** Picks whole minutes, by dragging or with Shift and the arrow keys. */
export function SpanPicker({ whole, open, describe, onPoint, onPick, children }: SpanPickerProps) {
  const plot = useRef<HTMLDivElement>(null);
  const [selection, setSelection] = useState<Selection>();
  useAction('desk.timeline', () => plot.current?.focus());

  const last = (whole.toMs - whole.fromMs) / MINUTE_MS - 1;
  const within = (minute: number) => Math.max(0, Math.min(last, Math.floor(minute)));
  const spanOf = ({ anchor, head }: Selection): Span => ({
    fromMs: whole.fromMs + Math.min(anchor, head) * MINUTE_MS,
    toMs: whole.fromMs + (Math.max(anchor, head) + 1) * MINUTE_MS,
  });
  const select = (next?: Selection) => {
    setSelection(next);
    onPoint(next && spanOf(next));
  };
  const moveTo = (head: number, stretch: boolean) =>
    select({ anchor: stretch ? (selection?.anchor ?? head) : head, head });
  const pick = () => {
    if (selection) onPick(spanOf(selection));
    select(undefined);
    plot.current?.blur();
  };
  const point = ({ clientX, currentTarget, pointerId }: PointerEvent<HTMLElement>) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    moveTo(within(((clientX - left) / width) * (last + 1)), currentTarget.hasPointerCapture(pointerId));
  };
  const resting = within(open ? (open.fromMs - whole.fromMs) / MINUTE_MS : last / 2);
  const press = (event: KeyboardEvent) => {
    const step = KEY_STEPS[event.key];
    if (step) moveTo(within((selection?.head ?? resting) + step), event.shiftKey);
    else if (event.key === 'Enter') pick();
    else if (event.key === 'Escape') plot.current?.blur();
    else return;
    event.preventDefault();
  };

  return (
    <div
      ref={plot}
      className="timeline-plot"
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a range input has one handle, and a span has two
      role="slider"
      tabIndex={0}
      aria-label="Span of the match. Shift with an arrow key stretches it, and Enter opens its queue"
      aria-valuemin={0}
      aria-valuemax={last}
      aria-valuenow={selection?.head ?? resting}
      aria-valuetext={selection && describe(spanOf(selection))}
      onFocus={() => selection ?? moveTo(resting, false)}
      onBlur={() => select(undefined)}
      onKeyDown={press}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        point(event);
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={point}
      onPointerUp={(event) => event.button === 0 && pick()}
      onPointerLeave={() => select(undefined)}
    >
      {children}
      {open && <i className="timeline-span is-open" style={placeSpan(whole, open)} />}
      {selection && <i className="timeline-span" style={placeSpan(whole, spanOf(selection))} />}
    </div>
  );
}
