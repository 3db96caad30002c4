import './data.css';
import { SearchX } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useCore } from '../../core/use-core.ts';
import { count, plural } from '../../text/format.ts';
import { Notice } from '../../ui/notice.tsx';
import { Empty, Unanswered } from '../../ui/placeholder.tsx';
import { useStore } from '../../ui/store.ts';
import { FilterChips } from '../filter-chips.tsx';
import { focusIn, labFocus } from '../lab-state.ts';
import { Correlations } from './correlations.tsx';
import { Distributions } from './distributions.tsx';
import { Words } from './words.tsx';

export function DataView({ matchId }: { matchId: number }) {
  const [popularLikes, setPopularLikes] = useState(500);
  const { filter } = focusIn(matchId, useStore(labFocus));
  const isFiltered = Object.values(filter).some(Boolean);
  const query = useCore('lab/data', { matchId, filter, popularLikes }, { keepPrevious: true });
  const { data: study, refetch, isFetching, error } = query;
  const isSample = study !== undefined && study.read < study.posts;
  useEffect(() => {
    if (isSample && !isFetching && !error) void refetch();
  }, [isSample, isFetching, error, refetch, study]);
  if (error || !study) return <Unanswered query={query} what="the data" />;
  if (study.posts === 0 && !isFiltered) return <Empty icon={SearchX} title="This match has no scored post yet" />;
  return (
    <div className="lab-page" aria-busy={isSample} data-scrolls>
      {isFiltered && (
        <div className="row wrap">
          <p className="note">For the {plural(study.posts, 'post')} under the filters of Posts:</p>
          <FilterChips matchId={matchId} filter={filter} />
        </div>
      )}
      {isSample && (
        <Notice>
          Still reading: these figures are for a random {count(study.read)} of {count(study.posts)} posts.
        </Notice>
      )}
      <div className="lab-data-top">
        <Words
          matchId={matchId}
          filter={filter}
          study={study}
          popularLikes={popularLikes}
          onPopularLikes={setPopularLikes}
        />
        <Correlations study={study} />
      </div>
      <Distributions distributions={study.distributions} />
    </div>
  );
}
