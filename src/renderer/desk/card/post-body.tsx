import { EyeOff, Film, Image } from 'lucide-react';
import { Fragment } from 'react';
import type { Media, Post } from '../../../shared/post.ts';
import { Badge } from '../../ui/badge.tsx';

const MEDIA_LABELS: Record<Media['kind'], string> = { photo: 'Photo', video: 'Video', gif: 'GIF', unknown: 'Media' };
const LINK_OR_TAG = /((?:https?:\/\/|pic\.(?:twitter|x)\.com\/)\S+|(?<![\p{L}\p{N}])[#@][\p{L}\p{N}_]+)/u;

function withMarks(text: string, words: string[]) {
  if (words.length === 0) return text;
  const choices = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  const pattern = new RegExp(`((?<![\\p{L}\\p{N}])(?:${choices.join('|')})(?![\\p{L}\\p{N}]))`, 'u');
  return text.split(pattern).map((part, index) =>
    index % 2 ? (
      <mark key={index} className="risk-word">
        {part}
      </mark>
    ) : (
      part
    ),
  );
}

/** Everything of a post that would air, always as text. Links and tags are dimmed so that the words stand out. */
export function PostBody({
  post: { text, quoted, media = [], sensitive },
  marked = [],
}: {
  post: Post;
  marked?: string[];
}) {
  return (
    <>
      <p className="post-text" dir="auto">
        {text.split(LINK_OR_TAG).map((part, index) =>
          index % 2 ? (
            <span key={index} className="post-tag">
              {withMarks(part, marked)}
            </span>
          ) : (
            <Fragment key={index}>{withMarks(part, marked)}</Fragment>
          ),
        )}
        {media.map(({ kind, alt }, index) => (
          <Badge key={index} icon={kind === 'video' || kind === 'gif' ? Film : Image} title={alt}>
            {MEDIA_LABELS[kind]}
          </Badge>
        ))}
        {sensitive && (
          <Badge tone="warning" icon={EyeOff}>
            Marked sensitive
          </Badge>
        )}
      </p>
      {quoted?.text && (
        <blockquote className="post-quote" dir="auto">
          {quoted.author?.handle && <b>@{quoted.author.handle} </b>}
          {withMarks(quoted.text, marked)}
        </blockquote>
      )}
    </>
  );
}
