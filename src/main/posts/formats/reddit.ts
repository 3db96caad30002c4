import { postTime } from '../times.ts';
import { defined, fields, filled, id, isFields, list, requiredText, string, unescaped } from '../values.ts';
import { type ChatFormat, deletion, message } from './chat-event.ts';

/** What Reddit leaves in place of a comment's words, or of its author's name. */
export const isRemovedOnReddit = (text: string) => /^\[ ?(?:deleted|removed(?: by \w+)?) ?\]$/i.test(text.trim());

/** A GIF or an emote within the words: `![gif](giphy|abc)`. */
export const hasRedditEmotes = (text: string) => /!\[\w*\]\(/.test(text);

/** A thread as Reddit gives it for its address with `.json` added, or its bare comments as archives and scripts keep them. */
export const reddit: ChatFormat = {
  contentsOf({ kind, data }, { onWarning }) {
    if (!isFields(data)) return undefined;
    if (kind === 'Listing') return list(data.children);
    const { replies, ...comment } = data;
    if (kind === 't1') return isFields(replies) ? [comment, replies] : [comment];
    if (kind === 'more') onWarning?.('Reddit left some comments out of this file, behind "load more comments"');
    // A t3 is the thread's own opening post.
    return kind === 'more' || kind === 't3' ? [] : undefined;
  },
  isEvent: (record) => 'body' in record && 'created_utc' in record,
  eventOf(comment, rules) {
    const commentId = id(comment.id)?.replace(/^(?!t1_)/, 't1_');
    const text = unescaped(requiredText(comment.body, 'body')).trim();
    if (isRemovedOnReddit(text)) return deletion(commentId);
    const name = filled(comment.author) ?? filled(fields(comment.author).name);
    const score = Number(comment.score ?? NaN);
    return message(
      {
        id: commentId,
        text,
        createdAt: postTime(comment.created_utc, 'created_utc', undefined, rules),
        network: 'reddit',
        author:
          name && !isRemovedOnReddit(name) ? defined({ id: filled(comment.author_fullname), handle: name }) : undefined,
        likes: Number.isFinite(score) && !comment.score_hidden ? Math.max(0, score) : undefined,
        hasEmotes: hasRedditEmotes(text),
        isReply: string(comment.parent_id)?.startsWith('t1_'),
      },
      rules,
    );
  },
};
