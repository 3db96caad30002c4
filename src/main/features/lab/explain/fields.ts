import { DAY_MS } from '../../../../shared/durations.ts';
import type { Edits } from '../../../../shared/lab.ts';
import type { Author, Post } from '../../../../shared/post.ts';
import { hashtagsOf, linksOf, mentionsOf } from '../../../base/text/entities.ts';
import { withUsualLikes } from '../../../stages/engagement/track-record.ts';
import type { TrackRecord } from '../../../stages/models.ts';

/** All that the models read of a post. */
export interface Subject {
  post: Post;
  record?: TrackRecord;
}

/** Something about a post that can be set to another value. */
export interface Field {
  name: string;
  /** Undefined where the source lacks it. */
  of(subject: Subject): number | undefined;
  /** Undefined where that value cannot be given without inventing content. */
  set(subject: Subject, value: number): Subject | undefined;
  show(value: number): string;
  /** Of a match's values, in ascending order. By default their median. */
  typical?(values: number[]): number;
}

const NUMBER = new Intl.NumberFormat('en-GB', { maximumFractionDigits: 1 });
const yesOrNo = (value: number) => (value ? 'yes' : 'no');

const withPost = (subject: Subject, change: Partial<Post>) => ({ ...subject, post: { ...subject.post, ...change } });
const withAuthor = (subject: Subject, change: Author) =>
  withPost(subject, { author: { ...subject.post.author, ...change } });

const authorCount = (name: string, field: 'followers' | 'following' | 'lists' | 'posts'): Field => ({
  name,
  of: ({ post }) => post.author?.[field],
  set: (subject, value) => withAuthor(subject, { [field]: value }),
  show: NUMBER.format,
});

const authorFlag = (name: string, field: 'verified' | 'defaultProfile' | 'defaultPicture'): Field => ({
  name,
  of: ({ post }) => (post.author?.[field] === undefined ? undefined : Number(post.author[field])),
  set: (subject, value) => withAuthor(subject, { [field]: value > 0 }),
  show: yesOrNo,
});

/** A link that stands for the post's own picture counts as media, as it does for the model. */
const isPicture = (link: string) => /\bpic\.(?:twitter|x)\.com\//i.test(link);
const picturesIn = (text: string) => linksOf(text).filter(isPicture);

/** Takes out the last of each part, so that the first ones stay. */
const cut = (text: string, parts: string[]) =>
  parts.reduceRight((rest, part) => {
    const at = rest.lastIndexOf(part);
    return at < 0 ? rest : cutSpan(rest, at, at + part.length);
  }, text);

export const cutSpan = (text: string, from: number, to: number) =>
  (text.slice(0, from) + text.slice(to).replace(/^ +/, '')).trim();

const partsOfText = (name: string, partsOf: (text: string) => string[]): Field => ({
  name,
  of: ({ post }) => partsOf(post.text).length,
  set(subject, value) {
    const parts = partsOf(subject.post.text);
    return value > parts.length ? undefined : withPost(subject, { text: cut(subject.post.text, parts.slice(value)) });
  },
  show: String,
});

const FOLLOWERS = authorCount('Followers', 'followers');

const MEDIA: Field = {
  name: 'Media',
  of: ({ post }) => post.media?.length || picturesIn(post.text).length,
  set: (subject, value) =>
    withPost(subject, {
      media: Array.from({ length: value }, (_, index) => subject.post.media?.[index] ?? { kind: 'photo' }),
      text: cut(subject.post.text, picturesIn(subject.post.text).slice(value)),
    }),
  show: String,
};

const HOUR: Field = {
  name: 'Hour of day (UTC)',
  of: ({ post }) => (post.createdAt ? new Date(post.createdAt).getUTCHours() : undefined),
  set(subject, value) {
    const time = new Date(subject.post.createdAt ?? 0);
    time.setUTCHours(value);
    return withPost(subject, { createdAt: time.toISOString() });
  },
  show: (hour) => `${String(hour).padStart(2, '0')}:00`,
  // Hours go round, so the commonest stands in for the median.
  typical: (hours) => [...Map.groupBy(hours, Number).values()].toSorted((a, b) => b.length - a.length)[0]![0]!,
};

export const FIELDS: Field[] = [
  FOLLOWERS,
  authorCount('Following', 'following'),
  authorCount('Lists', 'lists'),
  authorCount('Past posts', 'posts'),
  authorFlag('Verified', 'verified'),
  authorFlag('Default profile', 'defaultProfile'),
  authorFlag('Default picture', 'defaultPicture'),
  {
    name: 'Bio',
    of: ({ post }) => (post.author?.bio === undefined ? undefined : Number(post.author.bio !== '')),
    set: (subject) => withAuthor(subject, { bio: '' }),
    show: (value) => (value ? 'as written' : 'none'),
    // No wording is typical, so a bio is measured against none.
    typical: () => 0,
  },
  {
    name: 'Account age in days',
    of: ({ post: { author, createdAt } }) =>
      author?.createdAt && createdAt
        ? Math.floor((Date.parse(createdAt) - Date.parse(author.createdAt)) / DAY_MS)
        : undefined,
    set: (subject, days) =>
      withAuthor(subject, { createdAt: new Date(Date.parse(subject.post.createdAt!) - days * DAY_MS).toISOString() }),
    show: NUMBER.format,
  },
  {
    name: 'Author’s usual likes',
    of: ({ record }) => record?.meanLogLikes,
    set: (subject, meanLogLikes) => ({ ...subject, record: withUsualLikes(subject.record!, meanLogLikes) }),
    show: (logLikes) => NUMBER.format(10 ** logLikes - 1),
  },
  HOUR,
  MEDIA,
  {
    name: 'Reply',
    of: ({ post }) => Number(post.isReply === true),
    set: (subject, value) => withPost(subject, { isReply: value > 0 }),
    show: yesOrNo,
  },
  {
    name: 'Quotes a post',
    of: ({ post }) => Number(post.quoted !== undefined),
    set: (subject, value) => withPost(subject, { quoted: value > 0 ? {} : undefined }),
    show: yesOrNo,
  },
  partsOfText('Hashtags', hashtagsOf),
  partsOfText('Mentions', mentionsOf),
  partsOfText('Links', (text) => linksOf(text).filter((link) => !isPicture(link))),
];

export function edited(original: Subject, { text, followers, media, hour }: Edits): Subject {
  let subject = text === undefined ? original : withPost(original, { text });
  if (followers !== undefined) subject = FOLLOWERS.set(subject, followers)!;
  if (media !== undefined) subject = MEDIA.set(subject, media)!;
  return hour === undefined ? subject : HOUR.set(subject, hour)!;
}

/** Each field's typical value among some posts, by its name. */
export function typicalValues(subjects: Subject[]): Map<string, number> {
  return new Map(
    FIELDS.flatMap(({ name, of, typical }) => {
      const values = subjects.flatMap((subject) => of(subject) ?? []).toSorted((a, b) => a - b);
      return values.length === 0 ? [] : [[name, typical?.(values) ?? values[(values.length - 1) >> 1]!] as const];
    }),
  );
}
