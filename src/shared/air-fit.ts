import {
  type Box,
  LINE_HEIGHT,
  LONGEST_AIRED_TEXT,
  QUOTE_SCALE,
  TEMPLATE_NAMES,
  boxesOf,
  linesOf,
} from './air-layout.ts';
import type { AirPost, Graphic } from './air.ts';

// The core has no browser, so it judges fit by generous glyph widths. The preview then measures the real thing.

const STACKED_MARKS = /\p{M}{5}/u;
/** These take no room, so a stack of accents goes on through them. */
const WIDTHLESS = /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}]/gu;
const graphemes = new Intl.Segmenter('en');

/** In ems, for the first pattern that matches. */
const WIDTHS: [RegExp, number][] = [
  [/\p{Extended_Pictographic}|\p{Regional_Indicator}|\u20e3/u, 1.3],
  [/^[ ijlI.,:;'!|’]/, 0.32],
  [/^[frt()-]/, 0.46],
  [/^[mwMW@%&…—]/, 1.05],
  [/^[a-zà-ÿ]/, 0.63],
  [/^[ -~]/, 0.77],
  [/^[\p{Script=Arabic}\p{Script=Hebrew}]/u, 0.7],
];
const OTHER_WIDTH = 1.1;

function emsOf(text: string): number {
  const glyphs = /^[ -~]*$/.test(text) ? [...text] : Array.from(graphemes.segment(text), ({ segment }) => segment);
  return glyphs.reduce((sum, glyph) => sum + (WIDTHS.find(([kind]) => kind.test(glyph))?.[1] ?? OTHER_WIDTH), 0);
}

function wrappedLines(text: string, lineEms: number): number {
  let lines = 0;
  for (const line of linesOf(text)) {
    let used = Infinity;
    for (const ems of line.split(/ +/).map(emsOf)) {
      used += emsOf(' ') + ems;
      if (used <= lineEms) continue;
      lines += Math.max(1, Math.ceil(ems / lineEms));
      used = ems % lineEms;
    }
  }
  return lines;
}

const linesIn = ({ height, smallest }: Box) => height / (smallest * LINE_HEIGHT);
const emsIn = ({ width, smallest }: Box) => width / smallest;

const bylineOf = ({ name, handle }: Pick<AirPost, 'name' | 'handle'>) => `${name} ${handle}`;
const allWords = (post: AirPost) =>
  [post, post.quoted].map((words) => (words ? `${bylineOf(words)} ${words.text}` : '')).join(' ');

/** Why a post cannot be shown whole and legibly in a template, if it cannot. */
export function fitObstacle(graphic: Graphic): string | undefined {
  const { post, template } = graphic;
  const { text, name } = boxesOf(graphic);
  const where = `the ${TEMPLATE_NAMES[template].toLowerCase()}${graphic.pictureId ? ' with a picture' : ''}`;
  const tooLong = `It is too long for ${where} at a legible size.`;
  if (allWords(post).length > LONGEST_AIRED_TEXT) return tooLong;
  if (STACKED_MARKS.test(allWords(post).replace(WIDTHLESS, '').normalize('NFD')))
    return 'Its stacked accents would spill out of the graphic.';
  const byline = [post.name, `${post.handle} ${post.time}`].join(template === 'lower-third' ? ' ' : '\n');
  if (wrappedLines(byline, emsIn(name)) > linesIn(name)) return `Its author’s name is too long for ${where}.`;
  if (template === 'ticker') {
    if (post.quoted) return 'The ticker has no room for the post that it quotes.';
    return emsOf(post.text) > emsIn(text) ? tooLong : undefined;
  }
  const quote = post.quoted && `${bylineOf(post.quoted)}\n${post.quoted.text}`;
  const quoteLines = quote ? wrappedLines(quote, emsIn(text)) * QUOTE_SCALE + 0.4 : 0;
  return wrappedLines(post.text, emsIn(text)) + quoteLines > linesIn(text) ? tooLong : undefined;
}

const BUNDLED =
  /[\s -\u024f\u02bb\u02bc\u0370-\u052f\p{scx=Hebrew}\u0600-\u06ff\p{scx=Devanagari}\u1e00-\u1fff\u2000-\u206f€£₹\p{Emoji}\p{Emoji_Component}]/u;

/** The characters that no bundled font has. The playout machine draws them with its own fonts, or as boxes. */
export const unbundledCharacters = (post: AirPost) =>
  [...new Set(allWords(post).normalize())].filter((character) => !BUNDLED.test(character));
