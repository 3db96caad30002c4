import { type Funnel, Stage, reasonsAt } from '../../../shared/contract/queues.ts';
import { count, plural } from '../../text/format.ts';
import { HOLD_LABELS } from '../../text/labels.ts';
import type { View } from '../desk-context.ts';
import { STAGE_LABELS } from './stage-labels.ts';

interface Step {
  step: keyof Funnel['left'];
  label: string;
  /** The view that has just the posts that the step took out, and why they are there. */
  view: View;
  why: string;
}

const STEPS: Step[] = [
  ...Stage.options.map((stage): Step => {
    const reasons = reasonsAt(stage).map((reason) => HOLD_LABELS[reason].label);
    return { step: stage, label: STAGE_LABELS[stage].passed, view: { view: 'held', stage }, why: reasons.join(', ') };
  }),
  {
    step: 'review',
    label: 'In the queue',
    view: { view: 'rejected' },
    why: 'Rejected, or a near-duplicate of a rejected post',
  },
];

export function FunnelSteps({ funnel, onShow }: { funnel: Funnel; onShow(view: View): void }) {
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
        {STEPS.map(({ step, label, view, why }, index) => {
          const before = index === 0 ? funnel.read : funnel.left[STEPS[index - 1]!.step];
          const left = funnel.left[step];
          return (
            <li key={step}>
              <button
                type="button"
                className="funnel-step"
                title={`Show the ${plural(before - left, 'post')} taken out here: ${why}`}
                onClick={() => onShow(view)}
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
