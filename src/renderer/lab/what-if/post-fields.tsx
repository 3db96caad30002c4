import { useState } from 'react';
import { DAY_MS } from '../../../shared/durations.ts';
import { Edits } from '../../../shared/lab.ts';
import type { Post } from '../../../shared/post.ts';
import { count } from '../../text/format.ts';
import { Select, TextArea, TextField } from '../../ui/field.tsx';
import { parseCount } from './parse-count.ts';

const numbered = (length: number, name: (value: number) => string) =>
  Array.from({ length }, (_, value) => [String(value), name(value)] as const);
const MEDIA = numbered(5, (value) => (value === 0 ? 'None' : String(value)));
const HOURS = numbered(24, (hour) => `${String(hour).padStart(2, '0')}:00`);
const NO_OR_YES = numbered(2, (value) => (value ? 'Yes' : 'No'));

const COUNTS = [
  ['followers', 'Followers'],
  ['following', 'Following'],
  ['lists', 'Lists'],
  ['posts', 'Past posts'],
  ['accountDays', 'Account age in days'],
] as const;
const FLAGS = [
  ['verified', 'Verified'],
  ['defaultProfile', 'Default profile'],
  ['defaultPicture', 'Default picture'],
] as const;

/** A post's own value of each thing that can be edited. */
function valuesOf({ text, media, createdAt, author = {} }: Post): Edits {
  const accountMs = Date.parse(createdAt ?? '') - Date.parse(author.createdAt ?? '');
  return {
    ...author,
    text,
    media: Math.min(4, media?.length ?? 0),
    hour: createdAt ? new Date(createdAt).getUTCHours() : undefined,
    accountDays: accountMs >= 0 ? Math.floor(accountMs / DAY_MS) : undefined,
  };
}

export function PostFields({ post, edits, onEdit }: { post: Post; edits: Edits; onEdit(change: Edits): void }) {
  const own = valuesOf(post);
  const choice = (
    field: 'media' | 'hour' | (typeof FLAGS)[number][0],
    label: string,
    options: typeof HOURS,
    read: (value: number) => unknown,
  ) => {
    const value = edits[field] ?? own[field];
    return (
      <Select
        key={field}
        label={label}
        value={value === undefined ? '' : String(Number(value))}
        options={own[field] === undefined ? [['', 'Not given'], ...options] : options}
        onChange={(chosen) => onEdit({ [field]: chosen ? read(Number(chosen)) : undefined })}
      />
    );
  };
  return (
    <>
      <TextArea
        label="Text"
        dir="auto"
        rows={2}
        maxLength={5000}
        value={edits.text ?? post.text}
        onChange={(text) => onEdit({ text })}
      />
      <div className="lab-fields">
        {COUNTS.map(([field, label]) => (
          <CountField key={field} field={field} label={label} own={own[field]} value={edits[field]} onEdit={onEdit} />
        ))}
        {FLAGS.map(([field, label]) => choice(field, label, NO_OR_YES, Boolean))}
        {choice('media', 'Media', MEDIA, Number)}
        {choice('hour', 'Hour (UTC)', HOURS, Number)}
      </div>
      <TextField
        label="Bio"
        dir="auto"
        maxLength={1000}
        placeholder={own.bio === undefined ? 'Not given' : undefined}
        value={edits.bio ?? own.bio ?? ''}
        onChange={(bio) => onEdit({ bio })}
      />
    </>
  );
}

interface CountProps {
  field: (typeof COUNTS)[number][0];
  label: string;
  own?: number;
  value?: number;
  onEdit(change: Edits): void;
}

/** What is no count changes nothing, and says so. Once it is left, the field shows the count that was scored. */
function CountField({ field, label, own, value = own, onEdit }: CountProps) {
  const [typed, setTyped] = useState<string>();
  const read = (text: string) => Edits.shape[field].safeParse(parseCount(text)).data;
  const isWrong = Boolean(typed?.trim()) && read(typed!) === undefined;
  function onChange(text: string) {
    setTyped(text);
    if (!text.trim() || read(text) !== undefined) onEdit({ [field]: read(text) });
  }
  return (
    <TextField
      label={label}
      placeholder={own === undefined ? 'Not given' : count(own)}
      hint={isWrong ? 'Such as 1,500 or 1.5K' : undefined}
      aria-invalid={isWrong}
      value={typed ?? (value === undefined ? '' : count(value))}
      onChange={onChange}
      onBlur={() => setTyped(undefined)}
    />
  );
}
