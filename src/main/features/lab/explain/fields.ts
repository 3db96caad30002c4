import { DAY_MS } from '../../../../shared/durations.ts';
import type { Edits } from '../../../../shared/lab.ts';
import type { Author, Post } from '../../../../shared/post.ts';
import { hashtagsOf, linksOf, mentionsOf } from '../../../base/text/entities.ts';
import { CATEGORICAL, type Facts, NUMERICAL } from '../../../stages/engagement/features.ts';
import { logCount, usualLogLikes, withUsualLikes } from '../../../stages/engagement/track-record.ts';
import type { TrackRecord } from '../../../stages/models.ts';

/** All that the models read of a post. */
export interface Subject {
  post: Post;
  record?: TrackRecord;
}

/** Undefined where the value cannot be given without inventing content. */
type Setter = (subject: Subject, value: number) => Subject | undefined;

const withPost = (subject: Subject, change: Partial<Post>) => ({ ...subject, post: { ...subject.post, ...change } });
const withAuthor = (subject: Subject, change: Author) =>
  withPost(subject, { author: { ...subject.post.author, ...change } });

const setCount =
  (field: 'followers' | 'following' | 'lists' | 'posts'): Setter =>
  (subject, value) =>
    withAuthor(subject, { [field]: value });

const setFlag =
  (field: 'verified' | 'defaultProfile' | 'defaultPicture'): Setter =>
  (subject, value) =>
    withAuthor(subject, { [field]: value > 0 });

/** A link that stands for the post's own picture counts as media, as it does for the model. */
const isPicture = (link: string) => /\bpic\.(?:twitter|x)\.com\//i.test(link);
const picturesIn = (text: string) => linksOf(text).filter(isPicture);

/** Removes the last occurrence of each part from the text. */
const cut = (text: string, parts: string[]) =>
  parts.reduceRight((rest, part) => {
    const at = rest.lastIndexOf(part);
    return at < 0 ? rest : cutSpan(rest, at, at + part.length);
  }, text);

export const cutSpan = (text: string, from: number, to: number) =>
  (text.slice(0, from) + text.slice(to).replace(/^ +/, '')).trim();

const setParts =
  (partsOf: (text: string) => string[]): Setter =>
  (subject, value) => {
    const parts = partsOf(subject.post.text);
    return value > parts.length ? undefined : withPost(subject, { text: cut(subject.post.text, parts.slice(value)) });
  };

const setMedia = (subject: Subject, count: number) =>
  withPost(subject, {
    media: Array.from({ length: count }, (_, index) => subject.post.media?.[index] ?? { kind: 'photo' }),
    text: cut(subject.post.text, picturesIn(subject.post.text).slice(count)),
  });

/** An undated post is taken to be of today. */
const timeOf = ({ post }: Subject) => new Date(post.createdAt ?? Date.now());

function setHour(subject: Subject, hour: number) {
  const time = timeOf(subject);
  time.setUTCHours(hour);
  return withPost(subject, { createdAt: time.toISOString() });
}

function setAccountDays(subject: Subject, days: number) {
  const time = timeOf(subject);
  const dated = withPost(subject, { createdAt: time.toISOString() });
  return withAuthor(dated, { createdAt: new Date(time.getTime() - days * DAY_MS).toISOString() });
}

/** The feature is the record's mean, shrunk as if by one more post, so the mean must move further than it does. */
function setUsualLikes(subject: Subject, likes: number) {
  const record = subject.record!;
  const shift = ((logCount(likes) - usualLogLikes(record)) * (record.posts + 1)) / record.posts;
  return { ...subject, record: withUsualLikes(record, Math.max(0, record.meanLogLikes + shift)) };
}

/** By the name of the model's feature. Its other features follow from these. */
const SETTERS: Record<string, Setter> = {
  Followers: setCount('followers'),
  Following: setCount('following'),
  Lists: setCount('lists'),
  'Past posts': setCount('posts'),
  Verified: setFlag('verified'),
  'Default profile': setFlag('defaultProfile'),
  'Default picture': setFlag('defaultPicture'),
  'Has a bio': (subject) => withAuthor(subject, { bio: '' }),
  'Account age in days': setAccountDays,
  'Author’s usual likes': setUsualLikes,
  'Hour of day (UTC)': setHour,
  Media: setMedia,
  Reply: (subject, value) => withPost(subject, { isReply: value > 0 }),
  'Quotes a post': (subject, value) => withPost(subject, { quoted: value > 0 ? {} : undefined }),
  Hashtags: setParts(hashtagsOf),
  Mentions: setParts(mentionsOf),
  Links: setParts((text) => linksOf(text).filter((link) => !isPicture(link))),
};

/** The model's features that can be set to another value. */
export const FIELDS = Object.entries(SETTERS).map(([name, set]) => {
  const { of } = [...CATEGORICAL, ...NUMERICAL].find((feature) => feature.name === name)!;
  return { name, of, set };
});

export function edited(original: Subject, { text, media, hour, accountDays, ...author }: Edits): Subject {
  const given = Object.entries(author).filter(([, value]) => value !== undefined);
  let subject = given.length > 0 ? withAuthor(original, Object.fromEntries(given)) : original;
  if (text !== undefined) subject = withPost(subject, { text });
  if (media !== undefined) subject = setMedia(subject, media);
  if (hour !== undefined) subject = setHour(subject, hour);
  return accountDays === undefined ? subject : setAccountDays(subject, accountDays);
}

function typicalOf(name: string, values: number[]): number {
  // No wording is typical, so a bio is measured against none.
  if (name === 'Has a bio') return 0;
  if (name !== 'Hour of day (UTC)') return values.toSorted((a, b) => a - b)[(values.length - 1) >> 1]!;
  // Hours wrap at midnight, so the commonest is used in place of the median.
  return [...Map.groupBy(values, Number).values()].toSorted((a, b) => b.length - a.length)[0]![0]!;
}

/** Each field's typical value among some posts, by its name. */
export function typicalValues(sample: Facts[]): Map<string, number> {
  return new Map(
    FIELDS.flatMap(({ name, of }) => {
      const values = sample.flatMap((facts) => of(facts) ?? []);
      return values.length === 0 ? [] : [[name, typicalOf(name, values)] as const];
    }),
  );
}
