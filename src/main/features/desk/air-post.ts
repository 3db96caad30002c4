import type { AirPost } from '../../../shared/air.ts';
import { isolated } from '../../../shared/bidi-controls.ts';
import { matchClock } from '../../../shared/match-clock.ts';
import type { Match, Moment } from '../../../shared/match.ts';
import { type Author, type Post, timeOf } from '../../../shared/post.ts';

/** X ends a post with links to its own media and quoted post, and shows neither. Its display rules let them go. */
function withoutEndLinks(text: string): string {
  const parts = text.trimEnd().split(/(?<=\s)/);
  const last = parts.findLastIndex((part) => !/^(https?:\/\/t\.co\/\w+)?\s?$/.test(part));
  return last < 0
    ? text
    : parts
        .slice(0, last + 1)
        .join('')
        .trimEnd();
}

const wordsOf = (text: string, author: Author | undefined) => ({
  text: isolated(withoutEndLinks(text)),
  name: isolated(author?.name ?? ''),
  handle: author?.handle ? isolated(`@${author.handle}`) : '',
});

/** A post as the templates and feeds show it. Its time is in this machine's zone. */
export function airPost(post: Post, match: Match, moments: Moment[]): AirPost {
  const { id, network, createdAt, quoted } = post;
  const timeMs = timeOf(post);
  const written = (style: Intl.DateTimeFormatOptions) => new Date(timeMs!).toLocaleString('en-GB', style);
  return {
    ...wordsOf(post.text, post.author),
    id,
    network,
    createdAt,
    time: timeMs === undefined ? '' : `${written({ timeStyle: 'short' })} · ${written({ dateStyle: 'medium' })}`,
    minute: matchClock(match, moments, timeMs ?? NaN) ?? '',
    quoted: quoted?.text ? wordsOf(quoted.text, quoted.author) : undefined,
  };
}
