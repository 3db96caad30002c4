import type { Author, Post } from '../../../shared/post.ts';
import type { TableField } from '../../../shared/table-mapping.ts';
import { InputError } from '../../base/errors.ts';
import { readWrittenTime } from '../date-spelling.ts';
import { finishPost } from '../finish-post.ts';
import { hasRedditEmotes, isRemovedOnReddit } from '../formats/reddit.ts';
import { mayHaveMedia } from '../formats/x-media.ts';
import { optionalTime, postTime, timeInId, type TimeRules } from '../times.ts';
import { defined, unescaped } from '../values.ts';
import { idIn } from './cell-ids.ts';
import { countIn, flagIn, handleIn, linkIn, mediaIn, present, textIn } from './cells.ts';
import { isThread } from './column-names.ts';
import type { Columns } from './guess-columns.ts';
import type { SafetyColumns } from './safety-columns.ts';

/** How to read each row of one table. */
export interface RowPlan extends TimeRules {
  names: readonly string[];
  columns: Columns;
  /** Columns that hold the whole text of long posts only. */
  longTexts?: number[];
  safety: SafetyColumns;
  /** Columns to try where the media column is empty, as pictures and video are often kept apart. */
  moreMedia?: number[];
  roundedFields?: TableField[];
  /** The row is a JSON record, whose `text` no spreadsheet has touched. */
  isJson?: boolean;
}

type Row = readonly string[];

const cellOf = (row: Row, { columns }: RowPlan, field: TableField) => present(row[columns[field] ?? -1]);

function countOf(row: Row, plan: RowPlan, field: TableField) {
  const cell = cellOf(row, plan, field);
  const value = cell === undefined ? undefined : countIn(cell);
  if (cell && value === undefined)
    plan.onWarning?.(`some cells of "${plan.names[plan.columns[field]!]}" are not counts, and were left out`);
  return value;
}

/** Some tools write yes or no, and others the other post's id or nothing. */
function flagOf(row: Row, plan: RowPlan, field: TableField) {
  const cell = cellOf(row, plan, field);
  return cell === undefined ? undefined : (flagIn(cell) ?? (field === 'isRepost' || field === 'isReply' || undefined));
}

/** The row's id and its date as written, which is all that its time depends on. */
export function identityOf(row: Row, plan: RowPlan) {
  const idCell = cellOf(row, plan, 'id');
  const link = { ...linkIn(idCell), ...linkIn(cellOf(row, plan, 'url')) };
  const { exact, near } = idIn(idCell, plan.roundedFields?.includes('id'));
  // A link has every digit, and an id column may be no more than a row number.
  const id = link.network === 'x' ? link.id : (exact ?? link.id);
  if (idCell && !id)
    plan.onWarning?.(
      `a spreadsheet has rounded the ids in "${plan.names[plan.columns.id!]}", so the posts were given new ones`,
    );
  const [date, clock] = [cellOf(row, plan, 'createdAt'), cellOf(row, plan, 'time')];
  const day = date?.replace(/[ T]00:00:00$/, '');
  const written = day && clock && readWrittenTime(day)?.hasClock === false ? `${day} ${clock}` : date;
  return { id, nearId: id ?? near, link, written };
}

function authorOf(row: Row, plan: RowPlan, linkHandle: string | undefined): Author | undefined {
  const { bio } = plan.columns;
  return defined({
    id: idIn(cellOf(row, plan, 'authorId'), plan.roundedFields?.includes('authorId')).exact,
    handle: handleIn(cellOf(row, plan, 'handle')) ?? handleIn(linkHandle),
    name: cellOf(row, plan, 'name'),
    bio: bio === undefined ? undefined : textIn(cellOf(row, plan, 'bio') ?? ''),
    followers: countOf(row, plan, 'followers'),
    following: countOf(row, plan, 'following'),
    lists: countOf(row, plan, 'lists'),
    posts: countOf(row, plan, 'posts'),
    verified: flagOf(row, plan, 'verified'),
    defaultProfile: flagOf(row, plan, 'defaultProfile'),
    defaultPicture: flagOf(row, plan, 'defaultPicture'),
    avatarUrl: cellOf(row, plan, 'avatarUrl'),
    createdAt: optionalTime(cellOf(row, plan, 'authorCreatedAt'), plan),
  });
}

function mediaOf(row: Row, plan: RowPlan, text: string, network: Post['network']): Post['media'] {
  const lists = [plan.columns.media ?? [], plan.moreMedia ?? []]
    .flat()
    .map((index) => mediaIn(present(row[index]) ?? ''));
  const listed = lists.find(({ length }) => length > 0) ?? lists[0];
  if (listed?.length) return listed;
  if (/pic\.(?:twitter|x)\.com\//.test(text)) return [{ kind: 'unknown' }];
  return listed ?? (network === 'x' && !mayHaveMedia(text) ? [] : undefined);
}

function quotedOf(row: Row, { quoteIn }: SafetyColumns): Post['quoted'] {
  const text = quoteIn(row, 'text');
  if (!text) return undefined;
  const author = defined({ handle: handleIn(quoteIn(row, 'handle')) });
  return defined({ id: idIn(quoteIn(row, 'id')).exact, text: textIn(text), author });
}

/** A comment that is voted below zero has no likes. */
const isVotedDown = (row: Row, plan: RowPlan) => /^[-−]\d/.test(cellOf(row, plan, 'likes') ?? '');

export function rowPost(row: Row, plan: RowPlan): Post {
  const { names, columns, safety } = plan;
  const long = plan.longTexts?.find((index) => present(row[index]));
  const cell = row[long ?? columns.text!] ?? '';
  if (!plan.isJson && !cell.trim()) throw new InputError(`"${names[columns.text!]}" is empty`);
  const text = plan.isJson && names[columns.text!] === 'text' ? unescaped(cell) : textIn(cell.trim());

  const { id, nearId, link, written } = identityOf(row, plan);
  const createdAt = postTime(written, names[columns.createdAt!]!, nearId, plan);
  if (!written && cellOf(row, plan, 'time'))
    plan.onWarning?.(
      `"${names[columns.time!]}" has times of day but no date, so those posts have no time: add a column of dates`,
    );
  const inId = createdAt
    ? timeInId(nearId, { readings: [{ wallMs: Date.parse(createdAt) }], hasClock: true })
    : undefined;
  const named = link.network ?? (id?.startsWith('at://') ? 'bluesky' : inId?.network);
  const network = named ?? (isThread(names) ? 'reddit' : undefined);
  if (network === 'reddit' && isRemovedOnReddit(text)) throw new InputError('the comment was removed from Reddit');
  const isMarked = safety.isMarked(row) || (network === 'bluesky' && safety.isLabelled(row));
  return finishPost(
    {
      id,
      text,
      createdAt,
      network,
      lang: cellOf(row, plan, 'lang'),
      author: authorOf(row, plan, link.handle),
      media: mediaOf(row, plan, text, network),
      likes: network === 'reddit' && isVotedDown(row, plan) ? 0 : countOf(row, plan, 'likes'),
      reposts: countOf(row, plan, 'reposts'),
      replies: countOf(row, plan, 'replies'),
      truncated: long === undefined ? flagOf(row, plan, 'truncated') : false,
      hasEmotes: (network === 'reddit' && hasRedditEmotes(text)) || undefined,
      dedicated: network === 'reddit' || undefined,
      isRepost: flagOf(row, plan, 'isRepost'),
      isReply: flagOf(row, plan, 'isReply'),
      sensitive: isMarked || flagOf(row, plan, 'sensitive'),
      quoted: quotedOf(row, safety),
    },
    plan,
  );
}
