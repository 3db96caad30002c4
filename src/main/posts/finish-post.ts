import { hash } from 'node:crypto';
import { authorKey, type Post } from '../../shared/post.ts';
import { InputError } from '../base/errors.ts';
import { LIMITS, pastLimit } from './limits.ts';
import { defined, unescaped } from './values.ts';

export type Draft = Omit<Post, 'id'> & { id?: string };

export const isHashedId = (id: unknown) => typeof id === 'string' && /^h[\da-f]{20}$/.test(id);

function hashedId(draft: Draft) {
  const identity = [draft.text, authorKey(draft) ?? draft.author?.name, draft.createdAt];
  return `h${hash('sha256', JSON.stringify(identity)).slice(0, 20)}`;
}

/** `en`, from `EN`, `en-GB` or `English`. Other languages' names are left as they are. */
function languageCode(written: string) {
  if (/^[a-z]{2,3}$/.test(written)) return written;
  return /\p{L}+/u.exec(written.normalize('NFKC').toLowerCase())?.[0].replace(/^english$/, 'en');
}

/** The last step of every reader: checks the limits, supplies a missing id and drops absent fields. */
export function finishPost(draft: Draft): Post {
  const { id, text } = draft;
  if (text.length > LIMITS.textChars) throw new InputError(pastLimit('"text"', LIMITS.textChars, 'characters'));
  if (id && id.length > LIMITS.idChars) throw new InputError(pastLimit('"id"', LIMITS.idChars, 'characters'));
  draft.id ||= hashedId(draft);
  draft.lang &&= languageCode(draft.lang);
  const post = defined(draft) as Post;
  // A lone id and text would read back as raw input and be decoded again; a third field marks them as Touchline's.
  if (!isHashedId(post.id) && !post.network && Object.keys(post).length === 2 && unescaped(text) !== text)
    post.truncated = false;
  return post;
}
