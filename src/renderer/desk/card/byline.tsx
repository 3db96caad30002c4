import { BadgeCheck } from 'lucide-react';
import type { Post } from '../../../shared/post.ts';
import { useCore } from '../../core/use-core.ts';
import { age, compact, dayOf, initials, timeOfDay } from '../../text/format.ts';
import { Badge } from '../../ui/badge.tsx';
import { useDesk } from '../desk-context.ts';
import { WatchBadge } from '../watch-list/watch-badge.tsx';

export function Byline({ post: { author = {}, createdAt, network } }: { post: Post }) {
  const handle = author.handle && `@${author.handle}`;
  const name = author.name || handle;
  const about = [author.name && handle, author.followers !== undefined && `${compact(author.followers)} followers`];
  return (
    <div className="byline">
      <span className="avatar" aria-hidden>
        {initials(name ?? '')}
      </span>
      <span className="byline-name row">
        <bdi className="clip">{name ?? 'Unknown author'}</bdi>
        {author.verified && <BadgeCheck aria-label="Verified" />}
        <WatchBadge handle={handle} />
        {network === 'sample' && <Badge title="Written for the demo match: not a real post">Sample</Badge>}
      </span>
      <span className="byline-about clip">{about.filter(Boolean).join(' · ')}</span>
      {createdAt && <PostTime createdAt={createdAt} />}
    </div>
  );
}

function PostTime({ createdAt }: { createdAt: string }) {
  const { matchId, clockAt } = useDesk();
  const nowMs = useCore('match', { matchId }).data?.nowMs;
  return (
    <time className="figure" dateTime={createdAt} title={`${dayOf(createdAt)}, ${timeOfDay(createdAt)}`}>
      <b>{clockAt(createdAt)}</b>
      {nowMs !== undefined && <span>{age(nowMs - Date.parse(createdAt))} ago</span>}
    </time>
  );
}
