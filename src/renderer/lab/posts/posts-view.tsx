import './posts.css';
import { usePrefetchQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import { call } from '../../core/connection.ts';
import { useCore } from '../../core/use-core.ts';
import { Button } from '../../ui/button.tsx';
import { Empty, Unanswered } from '../../ui/placeholder.tsx';
import { useStore } from '../../ui/store.ts';
import { ExplanationPane } from '../explain/explanation-pane.tsx';
import { changeFocus, focusIn, labFocus } from '../lab-state.ts';
import { LabelButtons } from '../label-buttons.tsx';
import { PostCharts } from './post-charts.tsx';
import { PostFilters } from './post-filters.tsx';
import { PostTable, useRow } from './post-table.tsx';

const NO_POSTS = { keys: [] };

export function PostsView({ matchId }: { matchId: number }) {
  const focus = focusIn(matchId, useStore(labFocus));
  const { filter, sort, ascending } = focus;
  // React holds a lazily loaded screen back for 300 ms, in which the match can already be read.
  usePrefetchQuery({ queryKey: ['lab/overview', { matchId }], queryFn: () => call('lab/overview', { matchId }) });
  const selection = useCore('lab/select', { matchId, filter, sort, ascending }, { keepPrevious: true, once: true });
  const overview = useCore('lab/overview', { matchId });
  const list = selection.data ?? NO_POSTS;
  const first = useRow(matchId, list, 0);
  const postId = focus.postId ?? first?.post.id;
  if (!overview.data) return <Unanswered query={overview} what="the posts" />;
  if (overview.data.posts === 0) return <Empty icon={SearchX} title="This match has no scored post yet" />;
  return (
    <div className="lab-split">
      <div className="lab-posts">
        <PostCharts matchId={matchId} overview={overview.data} filter={filter} />
        <PostFilters matchId={matchId} focus={focus} list={list} overview={overview.data} />
        {selection.error || !selection.data ? (
          <Unanswered query={selection} what="the posts" />
        ) : list.keys.length === 0 ? (
          <Empty icon={SearchX} title="No post passes these filters" />
        ) : (
          <PostTable
            key={JSON.stringify([filter, sort, ascending])}
            matchId={matchId}
            focus={{ ...focus, postId }}
            list={list}
            hasLikes={overview.data.fit !== undefined}
          />
        )}
      </div>
      <ExplanationPane
        matchId={matchId}
        postId={postId}
        actions={
          <>
            <Button small onClick={() => changeFocus(matchId, { a: postId, b: postId }, 'what-if')}>
              What if
            </Button>
            {focus.a && focus.a !== postId && (
              <Button small title="Set it beside post A" onClick={() => changeFocus(matchId, { b: postId }, 'what-if')}>
                Compare with A
              </Button>
            )}
          </>
        }
      >
        {postId && (
          <section className="block" aria-label="Teach">
            <h3 className="eyebrow">Teach the models</h3>
            <LabelButtons postId={postId} field="fitness" />
            <LabelButtons postId={postId} field="mood" />
          </section>
        )}
      </ExplanationPane>
    </div>
  );
}
