import { Network } from '../../../shared/networks.ts';
import { Author, Post } from '../../../shared/post.ts';
import { InputError } from '../../base/errors.ts';
import { plainCause } from '../../base/parse-input.ts';
import { finishPost, isHashedId } from '../finish-post.ts';
import { postTime, type TimeRules } from '../times.ts';
import { fields, id, isFields, requiredText, unescaped, type Fields } from '../values.ts';

const Unfinished = Post.partial({ id: true });

const isAuthor = (record: Fields) => Object.keys(record).every((key) => Object.hasOwn(Author.shape, key));
const withoutNulls = (record: Fields) =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null));

const hasOwnMark = (record: Fields) =>
  isHashedId(record.id) || Array.isArray(record.held) || isFields(record.attention);

/** Whether Touchline printed or exported this record, in which case its text is plain already. */
function isOutput(record: Fields) {
  return hasOwnMark(record) || (record.id !== undefined && Object.keys(record).length > 2);
}

export function isTouchlinePost(record: Fields) {
  const { author, network, media } = record;
  if (typeof record.text !== 'string' || (author != null && !(isFields(author) && isAuthor(author)))) return false;
  if (Array.isArray(media) && !media.every((item) => fields(item).kind)) return false;
  if (network != null) return Network.safeParse(network).success;
  return hasOwnMark(record) || Object.keys(record).every((key) => key === 'rank' || Object.hasOwn(Post.shape, key));
}

/** A post in Touchline's own shape, which a bare `{text}` is too. */
export function touchlinePost(record: Fields, rules?: TimeRules): Post {
  const postId = id(record.id);
  const text = requiredText(record.text);
  const { data, error } = Unfinished.safeParse(
    {
      ...withoutNulls(record),
      id: postId,
      text: isOutput(record) ? text : unescaped(text),
      createdAt: postTime(record.createdAt, 'createdAt', postId, rules),
      author: isFields(record.author)
        ? { ...withoutNulls(record.author), ...(typeof record.author.id === 'number' && { id: id(record.author.id) }) }
        : undefined,
    },
    { error: plainCause },
  );
  if (data) return finishPost(data, rules);
  const { path, message } = error.issues[0]!;
  throw new InputError(`"${path.join('.')}" ${message}`);
}
