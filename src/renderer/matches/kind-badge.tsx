import { FlaskConical, History } from 'lucide-react';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import { Badge } from '../ui/badge.tsx';

export function KindBadge({ kind, match }: Pick<StoredMatch, 'kind' | 'match'>) {
  if (match.isInvented)
    return (
      <Badge
        tone="warning"
        icon={FlaskConical}
        title="Its clubs, players, goals and posts are all made up for the demo."
      >
        Invented{kind === 'replay' && ' replay'}
      </Badge>
    );
  if (kind === 'real') return null;
  if (kind === 'replay')
    return (
      <Badge tone="warning" icon={History}>
        Replay
      </Badge>
    );
  return (
    <Badge tone="warning" icon={FlaskConical} title="The match is real. Its posts and their authors are invented.">
      Demo: sample posts
    </Badge>
  );
}
