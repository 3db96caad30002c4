import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp, Zap } from 'lucide-react';
import { type KeyboardEvent, useRef } from 'react';
import type { PostRow, SortKey } from '../../../shared/lab.ts';
import { TIER_NAMES } from '../../../shared/scores.ts';
import { useCore } from '../../core/use-core.ts';
import { compact, percent, timeOfDay } from '../../text/format.ts';
import { HOLD_LABELS } from '../../text/labels.ts';
import { Badge } from '../../ui/badge.tsx';
import { rem } from '../chart-parts.ts';
import { decimal, likes, moodScore } from '../figures.ts';
import { type Focus, changeFocus } from '../lab-state.ts';
import { useLikesWord } from '../likes-word.ts';

const PAGE = 50;
const ROW_REM = 2.3;
const STEPS: Record<string, number> = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 };

function missOf({ post, scores }: PostRow) {
  if (post.likes === undefined) return undefined;
  const ratio = (post.likes + 1) / 10 ** scores.engagement;
  return `${ratio >= 1 ? '×' : '÷'}${compact(Number(Math.max(ratio, 1 / ratio).toPrecision(2)))}`;
}

type Column = [key: SortKey, heading: string, meaning: string, cell: (row: PostRow) => string | undefined];

const columnsFor = (likesWord: string): Column[] => [
  ['time', 'Time', 'Local time', ({ post }) => post.createdAt && timeOfDay(post.createdAt)],
  ['worth', 'Worth', 'Worth airing, from 0 to 3', ({ scores }) => decimal(scores.worth, 2)],
  ['engagement', 'Pred.', 'Predicted likes', ({ scores }) => likes(scores.engagement)],
  [
    'likes',
    likesWord,
    `${likesWord} likes`,
    ({ post }) => (post.likes === undefined ? undefined : compact(post.likes)),
  ],
  ['miss', 'Miss', `${likesWord} likes + 1 over predicted likes + 1`, missOf],
  ['toxicity', 'Toxic', 'Toxicity', ({ scores }) => percent(scores.toxicity)],
  ['hate', 'Hate', 'Hate', ({ scores }) => percent(scores.hate)],
  [
    'tier',
    'Tier',
    `The strongest listed term, from 0 to 5: ${TIER_NAMES.join(', ')}`,
    ({ scores }) => String(scores.tier),
  ],
  ['sentiment', 'Mood', 'Mood, from −1 to 1', ({ scores }) => moodScore(scores.sentiment)],
  ['relevance', 'Rel.', 'Relevance', ({ relevance }) => (relevance === undefined ? undefined : percent(relevance))],
  ['text', 'Text', 'Attention to text, for likes', ({ scores }) => percent(scores.attention.text)],
  [
    'categorical',
    'Cat.',
    'Attention to categorical features, for likes',
    ({ scores }) => percent(scores.attention.categorical),
  ],
  [
    'numerical',
    'Num.',
    'Attention to numerical features, for likes',
    ({ scores }) => percent(scores.attention.numerical),
  ],
];

/** Some posts in order. With an id, their scores stay as they were when the list was made. */
export interface PostList {
  keys: number[];
  listId?: string;
}

/** The post at a place in a list: null if it has gone or changed since. Its neighbours share the request. */
export function useRow(matchId: number, { keys, listId }: PostList, index: number): PostRow | null | undefined {
  const from = index - (index % PAGE);
  const request = { matchId, listId, keys: keys.slice(from, from + PAGE) };
  const { data } = useCore('lab/rows', index < keys.length ? request : undefined);
  return data && (data.rows.find(({ key }) => key === keys[index]) ?? null);
}

interface TableProps {
  matchId: number;
  focus: Focus;
  list: PostList;
  hasLikes: boolean;
}

export function PostTable({ matchId, focus, list, hasLikes }: TableProps) {
  const { keys } = list;
  const frame = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- a caution for React Compiler, which the build does not use
  const rows = useVirtualizer({
    count: keys.length,
    getScrollElement: () => frame.current,
    estimateSize: () => rem(ROW_REM),
    overscan: 10,
  });
  const shown = rows.getVirtualItems();
  const columns = columnsFor(useLikesWord(matchId)).filter(([key]) => hasLikes || (key !== 'likes' && key !== 'miss'));
  const sortBy = (sort: SortKey) =>
    changeFocus(matchId, { sort, ascending: focus.sort === sort && !focus.ascending, postId: undefined });
  const Arrow = focus.ascending ? ArrowUp : ArrowDown;
  return (
    <div ref={frame} className="lab-table" data-scrolls>
      <table aria-label="Posts" aria-rowcount={keys.length + 1} className="figure">
        <thead>
          <tr>
            <th scope="col">Post</th>
            {columns.map(([key, heading, meaning]) => (
              <th
                key={key}
                scope="col"
                data-column={key}
                aria-sort={focus.sort === key ? (focus.ascending ? 'ascending' : 'descending') : undefined}
              >
                <button type="button" title={meaning} onClick={() => sortBy(key)}>
                  {focus.sort === key && <Arrow />}
                  {heading}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: shown[0]?.start ?? 0 }} />
          {shown.map(({ index }) => (
            <Row
              key={keys[index]}
              matchId={matchId}
              list={list}
              index={index}
              columns={columns}
              chosenId={focus.postId}
            />
          ))}
          <tr aria-hidden style={{ height: rows.getTotalSize() - (shown.at(-1)?.end ?? 0) }} />
        </tbody>
      </table>
    </div>
  );
}

function step(event: KeyboardEvent) {
  const by = STEPS[event.key];
  if (!by) return;
  event.preventDefault();
  const row = event.currentTarget.closest('tr')!;
  const next = (by > 0 ? row.nextElementSibling : row.previousElementSibling)?.querySelector('button');
  next?.focus();
  next?.click();
}

type RowProps = Pick<TableProps, 'matchId' | 'list'> & { index: number; columns: Column[]; chosenId?: string };

function Row({ matchId, list, index, columns, chosenId }: RowProps) {
  const row = useRow(matchId, list, index);
  const isChosen = Boolean(row) && row?.post.id === chosenId;
  return (
    <tr
      aria-rowindex={index + 2}
      data-post-id={row?.post.id}
      data-chosen={isChosen || undefined}
      style={{ height: `${ROW_REM}rem` }}
    >
      <td>
        {row === null && <span className="note">Deleted or edited since</span>}
        {row && (
          <button
            type="button"
            className="row"
            aria-pressed={isChosen}
            tabIndex={isChosen || index % PAGE === 0 ? 0 : -1}
            onClick={() => changeFocus(matchId, { postId: row.post.id })}
            onKeyDown={step}
          >
            {row.standing === 'rejected' && <Badge>Rejected</Badge>}
            {row.standing === 'held' && <Badge tone="warning">{HOLD_LABELS[row.held[0]!].label}</Badge>}
            <span className="clip" dir="auto">
              {row.post.text || '(no text)'}
            </span>
            {row.scores.lane === 'fast' && (
              <span
                className="note push row"
                title="Scored by the fast lane so far. Its explanation uses the full lane."
              >
                <Zap />
              </span>
            )}
          </button>
        )}
      </td>
      {columns.map(([key, , , cell]) => (
        <td key={key}>{row && (cell(row) ?? '–')}</td>
      ))}
    </tr>
  );
}
