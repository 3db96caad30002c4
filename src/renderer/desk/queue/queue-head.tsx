import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { RISK_LABELS, Risk } from '../../../shared/risks.ts';
import { HoldReason } from '../../../shared/scores.ts';
import { KeyHint } from '../../keys/key-hint.tsx';
import { plural } from '../../text/format.ts';
import { HOLD_LABELS } from '../../text/labels.ts';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/field.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import type { View } from '../desk-context.ts';
import { STAGE_LABELS } from '../filters/stage-labels.ts';

const VIEWS = [
  ['reactions', 'Best', 'The most worth airing: varied, and up with the match'],
  ['voices', 'Most liked', 'By predicted likes, which favour large accounts'],
  ['held', 'Held', 'What the filters stopped, and why'],
  ['rejected', 'Rejected', 'What the editors turned down, and its near-duplicates'],
] as const;

/** What the Held view can be narrowed to. */
const HELD_FOR: { value: string; label: string; view: Partial<View> }[] = [
  { value: '', label: 'Any reason', view: {} },
  ...HoldReason.options.map((reason) => ({ value: reason, label: HOLD_LABELS[reason].label, view: { reason } })),
  ...Risk.options.map((risk) => ({ value: risk, label: `Risk: ${RISK_LABELS[risk].label}`, view: { risk } })),
  { value: 'watched', label: 'Watch topics', view: { risk: 'watched' } },
];
const REASONS = HELD_FOR.map(({ value, label }) => [value, label] as const);

interface QueueHeadProps {
  heading: ReactNode;
  /** The watch list's buttons, which go beside the views. */
  watchList: ReactNode;
  /** At the end of the row of views. */
  tools: ReactNode;
  total?: number;
  view: View;
  showsCopies: boolean;
  onView(view: View): void;
  onBack(): void;
}

export function QueueHead({ heading, watchList, tools, total, view, showsCopies, onView, onBack }: QueueHeadProps) {
  return (
    <div className="queue-head">
      <div className="queue-title row">{heading}</div>
      <div className="row">
        {showsCopies ? (
          <Button small icon={ArrowLeft} onClick={onBack}>
            Back from near-duplicates <KeyHint action="queue.back" />
          </Button>
        ) : (
          <Tabs label="View" value={view.view} options={VIEWS} onChange={(next) => onView({ view: next })} />
        )}
        <span className="queue-watch">{watchList}</span>
        {view.view === 'held' && !showsCopies && (
          <Select
            bare
            label="Held for"
            value={view.stage ? 'stage' : (view.risk ?? view.reason ?? '')}
            options={view.stage ? [['stage', STAGE_LABELS[view.stage].stopped] as const, ...REASONS] : REASONS}
            onChange={(chosen) =>
              chosen !== 'stage' && onView({ view: 'held', ...HELD_FOR.find(({ value }) => value === chosen)!.view })
            }
          />
        )}
        <span className="push">{tools}</span>
      </div>
      {total !== undefined && (
        <span className="queue-total note figure">
          {plural(total, view.view === 'watch-list' ? 'watch-list post' : 'post')}
        </span>
      )}
    </div>
  );
}
