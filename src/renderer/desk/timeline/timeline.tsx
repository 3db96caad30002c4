import './timeline.css';
import { type ReactNode, useState } from 'react';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { useCore } from '../../core/use-core.ts';
import { plural, timeOfDay } from '../../text/format.ts';
import { type Span, type Subject, useDesk } from '../desk-context.ts';
import { Axis } from './axis.tsx';
import { Bars } from './bars.tsx';
import { timelineSpan } from './layout.ts';
import { Markers } from './markers.tsx';
import { SpanPicker } from './span-picker.tsx';

interface TimelineProps {
  subject?: Subject;
  onOpen(subject: Subject): void;
  /** Controls for its heading. */
  children: ReactNode;
}

export function Timeline({ subject, onOpen, children }: TimelineProps) {
  const { matchId, match, moments, clockAt } = useDesk();
  const query = useCore('timeline', { matchId });
  const [pointed, setPointed] = useState<Span>();
  const minutes = query.data?.minutes;
  const whole =
    minutes &&
    timelineSpan(
      match.kickoff,
      minutes,
      moments.map(({ at }) => Date.parse(at)),
    );

  const openId = subject && 'momentId' in subject ? subject.momentId : undefined;

  const describe = ({ fromMs, toMs }: Span) => {
    const within = minutes?.filter(({ atMs }) => atMs >= fromMs && atMs < toMs) ?? [];
    const posts = within.reduce((sum, minute) => sum + minute.posts, 0);
    const mood = within.reduce((sum, minute) => sum + (minute.mood * minute.posts) / Math.max(1, posts), 0);
    const when =
      toMs - fromMs > MINUTE_MS
        ? `${clockAt(fromMs)} to ${clockAt(toMs - 1)}`
        : `${clockAt(fromMs)} (${timeOfDay(fromMs)})`;
    return `${when} · ${plural(posts, 'post')} · mood ${mood > 0 ? '+' : ''}${mood.toFixed(2)}`;
  };

  return (
    <section className="timeline" aria-label="Timeline">
      <div className="row">
        <h2 className="eyebrow">Timeline</h2>
        <span className="note figure clip">
          {pointed ? describe(pointed) : 'Relevant posts a minute, and their mood'}
        </span>
        {children}
      </div>
      {whole ? (
        <div className="timeline-chart">
          <Markers lane="major" whole={whole} openId={openId} onOpen={onOpen} />
          <SpanPicker
            whole={whole}
            open={subject && 'fromMs' in subject ? subject : undefined}
            describe={describe}
            onPoint={setPointed}
            onPick={onOpen}
          >
            <Bars whole={whole} minutes={minutes} />
          </SpanPicker>
          <Markers lane="minor" whole={whole} openId={openId} onOpen={onOpen} />
          <Axis whole={whole} />
        </div>
      ) : (
        <p className="timeline-chart is-empty note">
          {query.error?.message ?? (minutes && 'The timeline starts with the first dated post.')}
        </p>
      )}
    </section>
  );
}
