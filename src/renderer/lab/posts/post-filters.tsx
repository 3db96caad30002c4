import { useMutation } from '@tanstack/react-query';
import { Download, Target } from 'lucide-react';
import { ROWS_A_REQUEST } from '../../../shared/contract/lab.ts';
import type { Overview } from '../../../shared/lab-statistics.ts';
import { Mood } from '../../../shared/scores.ts';
import { call } from '../../core/connection.ts';
import { capital, percent, plural } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/field.tsx';
import { saveText } from '../../ui/save-file.ts';
import { toastError } from '../../ui/toast.tsx';
import { FilterChips } from '../filter-chips.tsx';
import { type Focus, changeFilter, changeFocus } from '../lab-state.ts';
import { NewerScores } from './newer-scores.tsx';
import type { PostList } from './post-table.tsx';

const STANDINGS = [
  ['', 'Any standing'],
  ['passing', 'Passing'],
  ['held', 'Held'],
  ['rejected', 'Rejected'],
] as const;
const MOODS = [['', 'Any mood'] as const, ...Mood.options.map((mood) => [mood, capital(mood)] as const)];

async function exportRows(matchId: number, { keys, listId }: PostList) {
  const pieces: string[] = [];
  for (let from = 0; from < keys.length; from += ROWS_A_REQUEST) {
    const some = keys.slice(from, from + ROWS_A_REQUEST);
    pieces.push((await call('lab/export', { matchId, listId, keys: some, heading: from === 0 })).text);
  }
  saveText(`touchline-${matchId}-posts.csv`, 'text/csv', pieces);
}

interface FiltersProps {
  matchId: number;
  focus: Focus;
  list: PostList;
  overview: Overview;
}

export function PostFilters({ matchId, focus: { filter, sort, ascending }, list, overview }: FiltersProps) {
  const { keys, listId } = list;
  const saving = useMutation({ mutationFn: () => exportRows(matchId, list), onError: toastError });
  const authors = [['', 'Any author'] as const, ...overview.byAuthor.map(({ kind }) => [kind, kind] as const)];
  const isWorstFirst = sort === 'miss' && !ascending;
  return (
    <search className="lab-filters row wrap">
      <input
        className={filter.search ? 'input is-set' : 'input'}
        type="search"
        aria-label="Search posts"
        placeholder="Search words or authors"
        maxLength={200}
        value={filter.search ?? ''}
        onChange={({ target }) => changeFilter(matchId, { search: target.value || undefined })}
      />
      <Select
        bare
        label="Standing"
        value={filter.standing ?? ''}
        options={STANDINGS}
        onChange={(value) => changeFilter(matchId, { standing: value || undefined })}
      />
      <Select
        bare
        label="Mood"
        value={filter.mood ?? ''}
        options={MOODS}
        onChange={(value) => changeFilter(matchId, { mood: value || undefined })}
      />
      <Select
        bare
        label="Kind of author"
        value={filter.author ?? ''}
        options={authors}
        onChange={(value) => changeFilter(matchId, { author: value || undefined })}
      />
      {overview.fit && (
        <Button
          icon={Target}
          aria-pressed={isWorstFirst}
          onClick={() =>
            changeFocus(matchId, { sort: isWorstFirst ? 'worth' : 'miss', ascending: false, postId: undefined })
          }
        >
          Worst misses
        </Button>
      )}
      <NewerScores matchId={matchId} listId={listId} />
      <output
        className="note figure"
        title={`${percent(overview.fullLane / overview.posts)} of the match has been through the full lane`}
      >
        {plural(keys.length, 'post')}
      </output>
      <Button icon={Download} disabled={keys.length === 0 || saving.isPending} onClick={() => saving.mutate()}>
        {saving.isPending ? 'Exporting…' : 'Export'}
      </Button>
      <FilterChips matchId={matchId} filter={filter} fields={['terms', 'worth', 'predicted', 'real']} />
    </search>
  );
}
