import type { Author, Post } from '../../../shared/post.ts';
import { memoizeText } from '../memoize.ts';
import { twinOf, withLatinLetters } from './lookalikes.ts';
import { inVisualOrder } from './visual-order.ts';

/** Anything but Western letters, punctuation and the commonest emoji. Most posts have none, and cost only this test. */
const MAY_MISLEAD =
  /[^\t-\r -\xac\xae-\u017f\u2010-\u2027€\u2600-\u2775\udc00-\udfff\ud83c-\ud83e]|\ud83c[\udd00-\uddff]/;
const REGIONAL_INDICATORS = /\p{Regional_Indicator}+/gu;
const FLAGS = /^\p{RGI_Emoji_Flag_Sequence}+$/v;
/** Hangul fillers and the empty Braille cell. */
const BLANK = /[\u115f\u2800\u3164\uffa0]/g;
/** The group is those that shape an emoji: a flag's tags, a choice of style, a joiner. */
const INVISIBLE =
  /(🏴[\u{e0020}-\u{e007f}]+|(?<=\p{Emoji})[\ufe0e\ufe0f]|\u200d(?=\p{Extended_Pictographic}))|\p{Default_Ignorable_Code_Point}/gu;
/** The combining marks that belong to no one script, except the keycap's frame. */
const MARKED = /(.?)[\u0300-\u036f\u0488\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20e2\u20e4-\u20f0\ufe20-\ufe2f]+/gsu; // oxlint-disable-line no-misleading-character-class

/** Every stage asks for the fields of the same batch of posts in turn. */
const drawRecent = memoizeText(draw, 512);

/**
 * A text as a viewer reads it: in the order drawn, in plain letters, and without what is invisible or only decorates.
 * Plain text, accents, emoji, flags and other languages are unchanged. It is for the checks, and is never shown.
 */
export function asDrawn(text: string): string {
  return MAY_MISLEAD.test(text) ? drawRecent(text) : text;
}

function draw(text: string): string {
  const visible = inVisualOrder(text)
    // Before the invisible characters go, since they are what keeps two indicators from making a flag.
    .replace(REGIONAL_INDICATORS, (run) => (FLAGS.test(run) ? run : [...run].map(twinOf).join('')))
    .replace(BLANK, ' ')
    .replace(INVISIBLE, '$1')
    // Marks that make one letter with their base are accents. Any others are underlining, strokes or stacks.
    .replace(MARKED, (marked, base: string) => (marked.normalize().length === 1 ? marked : base));
  return withLatinLetters(visible);
}

const isPlain = (text = '') => !MAY_MISLEAD.test(text);
const hasPlainNames = (author?: Author) => isPlain(author?.name) && isPlain(author?.handle);

const drawnAuthor = (author: Author): Author => ({
  ...author,
  name: author.name && asDrawn(author.name),
  handle: author.handle && asDrawn(author.handle),
});

/** A post with all that would air read as it is drawn. A plain post is returned itself. */
export function drawnPost(post: Post): Post {
  const { text, author, quoted, media } = post;
  if (isPlain(text) && hasPlainNames(author) && !quoted && !media?.some(({ alt }) => alt)) return post;
  return {
    ...post,
    text: asDrawn(text),
    author: author && drawnAuthor(author),
    quoted: quoted && {
      ...quoted,
      text: quoted.text && asDrawn(quoted.text),
      author: quoted.author && drawnAuthor(quoted.author),
    },
    media: media?.map((item) => ({ ...item, alt: item.alt && asDrawn(item.alt) })),
  };
}
