import { hash } from 'node:crypto';
import { authorKey, type Post } from '../../shared/post.ts';
import { checkFields, checkWords } from './limits.ts';
import { isPossibleTime, type TimeRules } from './times.ts';
import { defined, unescaped } from './values.ts';

export type Draft = Omit<Post, 'id'> & { id?: string };

export const isHashedId = (id: unknown) => typeof id === 'string' && /^h[\da-f]{20}$/.test(id);

function hashedId(draft: Draft) {
  // These ids are stored, so what is hashed must never change.
  const { name, ...account } = draft.author ?? {};
  const identity = [draft.text, authorKey({ author: account }) ?? name, draft.createdAt];
  return `h${hash('sha256', JSON.stringify(identity)).slice(0, 20)}`;
}

/** `en`, from `EN`, `en-GB` or `English`. Other languages' names are left as they are. */
function languageCode(written: string) {
  if (/^[a-z]{2,3}$/.test(written)) return written;
  return /\p{L}+/u.exec(written.normalize('NFKC').toLowerCase())?.[0].replace(/^english$/, 'en');
}

/** The last step of every reader: checks the limits, supplies a missing id and drops absent or impossible fields. */
export function finishPost(draft: Draft, { onWarning }: TimeRules = {}): Post {
  checkFields(draft);
  checkWords(draft);
  draft.id ||= hashedId(draft);
  if (draft.createdAt && !isPossibleTime(draft.createdAt)) {
    onWarning?.('some posts are dated before 2002 or in the future, so their dates were left out');
    draft.createdAt = undefined;
  }
  draft.lang &&= languageCode(draft.lang);
  const post = defined(draft) as Post;
  // A lone id and text would read back as raw input and be decoded again; a third field marks them as Touchline's.
  if (!isHashedId(post.id) && !post.network && Object.keys(post).length === 2 && unescaped(post.text) !== post.text)
    post.truncated = false;
  return post;
}
