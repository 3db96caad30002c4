import { type EventKind, ViewerId } from '../../../../shared/contract/audience.ts';
import { InputError } from '../../../base/errors.ts';
import { LIMITS, pastLimit } from '../../../posts/limits.ts';
import { idIn } from '../../../posts/tables/cell-ids.ts';
import { flagIn, present } from '../../../posts/tables/cells.ts';
import { squashed } from '../../../posts/tables/column-names.ts';
import { type TimeRules, postTime } from '../../../posts/times.ts';
import { excerpt, isExponential, isFields } from '../../../posts/values.ts';

/** An event as a log gives it: with a topic, a post or both. */
export interface WrittenEvent {
  viewer: string;
  topic?: string;
  post?: string;
  atMs: number;
  kind: EventKind;
}

const TIME = '(?:at|on|time|timestamp|date)(?:utc)?';
const FIELDS = {
  viewer: /^(?:user|viewer|visitor)(?:id)?$/,
  post: /^(?:post|tweet|status|item)(?:id)?$/,
  topic: /^topic(?:id|label|name)?$/,
  shownAt: new RegExp(`^(?:shown|impression|seen|viewed)${TIME}$`),
  engagedAt: new RegExp(`^(?:engaged|engagement|clicked)${TIME}$`),
  at: new RegExp(`^(?:created|event|date)?${TIME}$`),
  kind: /^(?:(?:engagement|event)?(?:kind|type)|event|action)$/,
  engaged: /^(?:engaged|clicked)$/,
};
export type Field = keyof typeof FIELDS;
export const TIME_FIELDS = ['shownAt', 'engagedAt', 'at'] as const;

/** A field that the log has, and this row leaves empty, is there as undefined. */
export type LogRow = Partial<Record<Field, string>>;

const KINDS: [EventKind, RegExp][] = [
  ['shown', /^(?:shown?|impression|view(?:ed)?|seen)$/],
  ['like', /^(?:liked?|favou?rited?)$/],
  ['reply', /^(?:reply|replied|comment)$/],
  ['repost', /^(?:repost|retweet)(?:ed)?$|^shared?$/],
  ['quote', /^(?:quoted?|quotetweet|retweetwithcomment)$/],
  ['engaged', /^(?:engaged?|engagement|click(?:ed)?)$/],
];

export const fieldNamed = (name: string) =>
  (Object.keys(FIELDS) as Field[]).find((field) => FIELDS[field].test(squashed(name)));

export function rowOfRecord(record: unknown): LogRow {
  if (!isFields(record)) throw new InputError('expected a JSON object');
  const row: LogRow = {};
  for (const [name, value] of Object.entries(record)) {
    const field = fieldNamed(name);
    if (!field) continue;
    const isRounded = typeof value === 'number' && !Number.isSafeInteger(Math.trunc(value));
    if (isRounded || (typeof value === 'object' && value !== null)) throw new InputError(`"${name}" must be a string`);
    row[field] = present(String(value));
  }
  return row;
}

function kindIn(cell: string | undefined): EventKind | undefined {
  const kind = cell && KINDS.find(([, pattern]) => pattern.test(squashed(cell)))?.[0];
  if (cell && !kind) throw new InputError(`${excerpt(cell)} is not one of shown, like, reply, repost and quote`);
  return kind || undefined;
}

function subjectOf(row: LogRow): Omit<WrittenEvent, 'atMs' | 'kind'> {
  const { viewer } = row;
  if (!viewer) throw new InputError('it names no viewer');
  if (viewer.length > ViewerId.maxLength!)
    throw new InputError(pastLimit("the viewer's id", ViewerId.maxLength!, 'characters'));
  const [topic, post] = [row.topic?.replace(/^(\d+)[.,]0+$/, '$1'), idIn(row.post).exact];
  if (isExponential(viewer) || (row.post && !post && !topic))
    throw new InputError('a spreadsheet has rounded its id: export the column as text');
  if (!topic && !post) throw new InputError('it names neither a topic nor a post');
  if (Math.max(topic?.length ?? 0, post?.length ?? 0) > LIMITS.idChars)
    throw new InputError(pastLimit('the topic or post', LIMITS.idChars, 'characters'));
  return { viewer, topic, post };
}

/** Reads rows of either layout: one for each impression, with its outcome, or one for each event. */
export function rowReader(rules: TimeRules = {}) {
  // A slate's rows share their time.
  let last = { text: '', ms: 0 };
  const timeIn = (text: string | undefined, field: string) => {
    if (text && text !== last.text) last = { text, ms: Date.parse(postTime(text, field, undefined, rules)!) };
    return text ? last.ms : undefined;
  };

  return (row: LogRow): WrittenEvent[] => {
    const subject = subjectOf(row);
    const kind = kindIn(row.kind);
    const flag = row.engaged === undefined ? undefined : flagIn(row.engaged);
    if (row.engaged && flag === undefined) throw new InputError(`"engaged" is not yes or no: ${excerpt(row.engaged)}`);
    const atMs = row.shownAt || row.engagedAt ? undefined : timeIn(row.at, 'time');
    const isImpression = kind === 'shown' || 'engaged' in row || 'engagedAt' in row;
    const shownMs = timeIn(row.shownAt, 'shown_at') ?? (isImpression ? atMs : undefined);
    const isEngaged = flag ?? (kind ? kind !== 'shown' : shownMs === undefined);
    const engagedMs = timeIn(row.engagedAt, 'engaged_at') ?? (isEngaged ? (shownMs ?? atMs) : undefined);
    if (shownMs === undefined && engagedMs === undefined) throw new InputError('it has no time');
    if (engagedMs! < shownMs!) throw new InputError('it was engaged with before it was shown');
    const events: WrittenEvent[] = [];
    if (shownMs !== undefined) events.push({ ...subject, atMs: shownMs, kind: 'shown' });
    if (engagedMs !== undefined)
      events.push({ ...subject, atMs: engagedMs, kind: kind && kind !== 'shown' ? kind : 'engaged' });
    return events;
  };
}
