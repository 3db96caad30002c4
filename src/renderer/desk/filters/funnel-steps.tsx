import type { Funnel } from '../../../shared/contract/queues.ts';
import type { HoldReason } from '../../../shared/scores.ts';
import { count } from '../../text/format.ts';
import { HOLD_LABELS } from '../../text/labels.ts';

const STAGES: { stage: keyof Funnel['left']; label: string; reasons: HoldReason[] }[] = [
  { stage: 'quality', label: 'Usable', reasons: ['repost', 'truncated', 'language', 'spam', 'sensitive'] },
  { stage: 'relevance', label: 'Relevant', reasons: ['irrelevant'] },
  { stage: 'moderation', label: 'Safe', reasons: ['toxic', 'swearing', 'blocked'] },
  { stage: 'sentiment', label: 'In the queue', reasons: ['sentiment'] },
];

export function FunnelSteps({ funnel, onShowHeld }: { funnel: Funnel; onShowHeld(reason: HoldReason): void }) {
  const bar = (left: number) => <i style={{ width: `${(100 * left) / Math.max(1, funnel.read)}%` }} />;
  return (
    <section className="block" aria-label="Funnel">
      <h2 className="eyebrow">Funnel</h2>
      <ol className="funnel figure">
        <li>
          <div className="funnel-step">
            Read <b className="push">{count(funnel.read)}</b>
            {bar(funnel.read)}
          </div>
        </li>
        {STAGES.map(({ stage, label, reasons }, index) => {
          const before = index === 0 ? funnel.read : funnel.left[STAGES[index - 1]!.stage];
          const left = funnel.left[stage];
          const commonest = reasons.toSorted((a, b) => funnel.held[b] - funnel.held[a])[0]!;
          const detail = reasons.map((reason) => `${HOLD_LABELS[reason].label}: ${count(funnel.held[reason])}`);
          return (
            <li key={stage}>
              <button
                type="button"
                className="funnel-step"
                title={`Show the held posts. ${detail.join(', ')}`}
                onClick={() => onShowHeld(commonest)}
              >
                {label} <span className="note push">{before > left && `−${count(before - left)}`}</span>{' '}
                <b>{count(left)}</b>
                {bar(left)}
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
