import { FEWEST_ROWS } from '../../../shared/models.ts';
import { useCore } from '../../core/use-core.ts';
import { count } from '../../text/format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Figures } from '../panel-parts.tsx';

export function LabelCounts() {
  const counts = useCore('lab/labels', {}).data;
  if (!counts) return null;
  const rows = Object.entries({ Worth: counts.worth, 'Fit to air': counts.moderation, Mood: counts.sentiment });
  return (
    <Figures
      label="Your labels"
      headings={['Your labels', 'Training', 'Validation', 'Test', 'Retraining']}
      rows={rows.map(([name, { train, validation, test }]) => [
        name,
        ...[train, validation, test].map(count),
        Math.min(validation, test) >= FEWEST_ROWS.heldOut ? (
          <Badge key="state" tone="accent">
            Ready
          </Badge>
        ) : (
          <Badge key="state">Needs more</Badge>
        ),
      ])}
    />
  );
}
