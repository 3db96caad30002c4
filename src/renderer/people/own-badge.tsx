import './people.css';
import { UserRound } from 'lucide-react';
import { useCore } from '../core/use-core.ts';
import { capital } from '../text/format.ts';

/** Says whose link this is. Someone who works alone has none, and sees nothing. */
export function OwnBadge() {
  const me = useCore('me', {}).data;
  if (!me?.hasLink) return null;
  return (
    <p className="status own-badge" title={`${me.name}, ${me.role}`}>
      <UserRound />
      <span className="clip">
        <b>{capital(me.role)}</b> <bdi>{me.name}</bdi>
      </span>
    </p>
  );
}
