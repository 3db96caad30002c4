import { attempt, dig, fields, id, isFields } from '../values.ts';
import { isJetstreamEvent, jetstreamDelete } from './bluesky.ts';
import { chatFormatOf } from './chats.ts';

/** The id of the post that a line of a stream or a chat deletes or withholds, if it does. */
export function deletedBy(record: unknown): string | undefined {
  if (!isFields(record)) return undefined;
  if (isJetstreamEvent(record)) return jetstreamDelete(record);
  const chat = attempt(
    () => chatFormatOf(record)?.eventOf(record, {}),
    () => {},
  );
  if (chat) return chat.kind === 'delete' ? chat.id : undefined;
  if (record.event === 'delete') return id(record.payload);
  const notice = record.delete ?? dig(record, 'data', 'delete');
  const post = fields(record.status_withheld ?? dig(notice, 'status') ?? dig(notice, 'tweet'));
  return id(post.id_str ?? post.id);
}
