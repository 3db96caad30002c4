import type { ReactNode } from 'react';
import type { CapLevel } from '../../shared/contract/sources.ts';
import { Progress } from '../ui/progress.tsx';

interface CapMeterProps {
  used: number;
  cap: number;
  level: CapLevel;
  format(amount: number): string;
  period: string;
  note: string;
  /** The field that sets the cap. */
  children: ReactNode;
}

export function CapMeter({ used, cap, level, format, period, note, children }: CapMeterProps) {
  return (
    <div className="source-spend" data-level={level}>
      <div className="stack">
        <p className="row figure">
          <b>{format(used)}</b> of {format(cap)} {period}
          {level !== 'fine' && <strong>{level === 'near' ? 'Near the cap' : 'At the cap'}</strong>}
          <span className="note push">{note}</span>
        </p>
        <Progress label="Share of the cap spent" share={cap > 0 ? used / cap : 1} />
      </div>
      {children}
    </div>
  );
}
