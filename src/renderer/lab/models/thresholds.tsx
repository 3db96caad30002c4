import { Check } from 'lucide-react';
import { changeSettings, useSettings } from '../../core/settings.ts';
import { Button } from '../../ui/button.tsx';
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
  const { thresholds } = useSettings();
  const best = Math.max(...measures.map(({ f1 }) => f1));
  const hasAccuracy = measures.some(({ accuracy }) => accuracy !== undefined);
  const use = (toxicity: number) =>
    toxicity === thresholds.toxicity ? (
      <Button small icon={Check} aria-pressed aria-label={`In use: ${toxicity}`}>
        In use
      </Button>
    ) : (
      <Button
        small
        aria-label={`Use ${toxicity} on the desk`}
        onClick={() => changeSettings({ thresholds: { ...thresholds, toxicity } })}
      >
        Use
      </Button>
    );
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
        ...(isActive ? [use(threshold)] : []),
      ])}
    />
  );
}
