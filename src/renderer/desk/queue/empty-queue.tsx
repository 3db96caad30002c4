import { Inbox, Radio, SearchX, ShieldCheck, Upload } from 'lucide-react';
import type { InputOf } from '../../../shared/contract/index.ts';
import { goTo } from '../../core/navigation.ts';
import { may } from '../../core/role.ts';
import { useCore } from '../../core/use-core.ts';
import { runAction } from '../../keys/actions.ts';
import { plural } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/placeholder.tsx';

/** Says why a queue is empty, and what would fill it. */
export function EmptyQueue({ request }: { request: InputOf<'queue'> }) {
  const { matchId, view, search, side, mood, media, topic, momentId, fromMs } = request;
  const overview = useCore('match', { matchId }).data;
  if (overview?.posts === 0 && !may('import')) {
    return (
      <Empty icon={Inbox} title="No posts yet">
        They arrive once the producer has turned on a source.
      </Empty>
    );
  }
  if (overview?.posts === 0) {
    return (
      <Empty
        icon={Inbox}
        title="No posts yet"
        action={
          <div className="row">
            <Button icon={Radio} onClick={() => goTo('sources')}>
              Choose a source
            </Button>
            <Button icon={Upload} onClick={() => runAction('files.import')}>
              Import posts
            </Button>
          </div>
        }
      >
        Turn on a live source, or drop a file of posts anywhere in this window.
      </Empty>
    );
  }
  if (search || side || mood || media || topic !== undefined) {
    return (
      <Empty icon={SearchX} title={search ? `Nothing here for “${search}”` : 'Nothing fits these filters'}>
        {view === 'held' ? 'Try fewer words or filters.' : 'Try fewer words or filters, or look among the held posts.'}
      </Empty>
    );
  }
  if (overview?.pending)
    return (
      <Empty icon={Inbox} title="Scoring">
        {plural(overview.pending, 'post')} to go.
      </Empty>
    );
  if (view === 'held') return <Empty icon={ShieldCheck} title="Nothing is held" />;
  if (view === 'rejected') return <Empty icon={Inbox} title="Nothing has been rejected" />;
  if (momentId !== undefined || fromMs !== undefined) {
    return (
      <Empty icon={Inbox} title="No posts yet">
        They appear here as they arrive. Held shows what the filters stopped.
      </Empty>
    );
  }
  return (
    <Empty icon={Inbox} title="No post has passed the filters">
      The Held view shows what was stopped, and why.
    </Empty>
  );
}
