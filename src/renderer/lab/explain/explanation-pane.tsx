import { ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCore } from '../../core/use-core.ts';
import { Empty, Unanswered } from '../../ui/placeholder.tsx';
import { AttentionPlaces } from './attention-places.tsx';
import { Effects } from './effects.tsx';
import { Outcomes } from './outcomes.tsx';

interface PaneProps {
  matchId: number;
  postId?: string;
  /** At the right of the heading. */
  actions?: ReactNode;
  children?: ReactNode;
}

export function ExplanationPane({ matchId, postId, actions, children }: PaneProps) {
  const query = useCore('lab/explain', postId ? { matchId, postId } : undefined, { keepPrevious: true });
  const explanation = !query.error && query.data;
  return (
    <aside className="explanation" aria-label="Explanation" aria-busy={query.isPlaceholderData} data-scrolls>
      {!postId ? (
        <Empty icon={ScanSearch} title="No post is chosen" />
      ) : !explanation ? (
        <Unanswered query={query} what="the explanation" />
      ) : (
        <div data-post-id={explanation.post.id}>
          <section className="block">
            <div className="row">
              <h2 className="clip">
                <bdi>{explanation.post.author?.name || explanation.post.author?.handle || 'One post, explained'}</bdi>
              </h2>
              <div className="row push">{actions}</div>
            </div>
            <Outcomes explanation={explanation} />
          </section>
          <Effects explanation={explanation} />
          <AttentionPlaces matchId={matchId} explanation={explanation} />
          {children}
        </div>
      )}
    </aside>
  );
}
