import { Check } from 'lucide-react';
import { useState } from 'react';
import { changeSettings, useSettings } from '../../core/settings.ts';
import { useCore } from '../../core/use-core.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { decimal } from '../figures.ts';
import { Figures } from '../panel-parts.tsx';

interface Measures {
  threshold: number;
  precision?: number;
  recall: number;
  f1: number;
  accuracy?: number;
}

/** `isActive` says that the figures are the active moderator's, so that a threshold would mean the same on the desk. */
export function ThresholdTable({
  label,
  measures,
  isActive,
}: {
  label: string;
  measures: Measures[];
  isActive: boolean;
}) {
  const best = Math.max(...measures.map(({ f1 }) => f1));
  const hasAccuracy = measures.some(({ accuracy }) => accuracy !== undefined);
  return (
    <Figures
      label={label}
      headings={[
        'Threshold',
        'Precision',
        'Recall',
        'F1',
        ...(hasAccuracy ? ['Accuracy'] : []),
        ...(isActive ? ['Desk'] : []),
      ]}
      rows={measures.map(({ threshold, precision, recall, f1, accuracy }) => [
        String(threshold),
        decimal(precision),
        decimal(recall),
        f1 === best ? <b key="f1">{decimal(f1)}</b> : decimal(f1),
        ...(hasAccuracy ? [decimal(accuracy)] : []),
        ...(isActive ? [<UseThreshold key="use" toxicity={threshold} />] : []),
      ])}
    />
  );
}

/** A threshold applies at once on every desk, so while the desk may be live it asks first. */
function UseThreshold({ toxicity }: { toxicity: number }) {
  const { thresholds } = useSettings();
  const isRehearsal = useCore('desk/tally', {}).data?.mode === 'rehearsal';
  const [isAsking, setAsking] = useState(false);
  function apply() {
    changeSettings({ thresholds: { ...thresholds, toxicity } });
    setAsking(false);
  }
  if (toxicity === thresholds.toxicity) {
    return (
      <Button small icon={Check} aria-pressed aria-label={`In use: ${toxicity}`}>
        In use
      </Button>
    );
  }
  return (
    <>
      <Button small aria-label={`Use ${toxicity} on the desk`} onClick={isRehearsal ? apply : () => setAsking(true)}>
        Use
      </Button>
      {isAsking && (
        <Dialog
          title="The desk is live"
          submit={{ label: `Use ${toxicity} now`, tone: 'danger', run: apply }}
          onClose={() => setAsking(false)}
        >
          <p>
            The toxicity threshold goes from {thresholds.toxicity} to {toxicity} at once, on every desk.{' '}
            {toxicity < thresholds.toxicity
              ? 'A post that it holds is pulled from the rundown and from air.'
              : 'Posts that are held now may reach the queues.'}
          </p>
        </Dialog>
      )}
    </>
  );
}
