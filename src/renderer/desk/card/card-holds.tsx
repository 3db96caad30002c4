import { TriangleAlert } from 'lucide-react';
import type { Card } from '../../../shared/contract/queues.ts';
import { cautionsOf } from '../../text/labels.ts';
import { Badge } from '../../ui/badge.tsx';

export function CardHolds({ card }: { card: Pick<Card, 'held' | 'flags'> }) {
  const cautions = cautionsOf(card);
  if (cautions.length === 0) return null;
  return (
    <p className="card-holds">
      {cautions.map(({ label, meaning, isGrave }) => (
        <Badge
          key={label}
          tone={isGrave ? 'danger' : 'warning'}
          icon={isGrave ? TriangleAlert : undefined}
          title={meaning}
        >
          {label}
        </Badge>
      ))}
    </p>
  );
}
