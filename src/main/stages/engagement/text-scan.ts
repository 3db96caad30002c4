import { linksOf } from '../../base/text/entities.ts';
import { bucketOf, hashText } from '../../base/text/hashing.ts';
import type { SparseMatrix } from '../../ml/nn/matrix.ts';

/** The most characters of a text that are read. */
const MOST_CHARACTERS = 1000;

export interface TextCounts {
  /** Without links and spaces. */
  length: number;
  words: number;
  /** Words wholly in capitals. */
  shouted: number;
  hashtags: number;
  mentions: number;
  /** Not counting the link to the post's own media. */
  links: number;
  /** Links to a picture or video of the post's own. */
  mediaLinks: number;
  /** Those of `links` that X has shortened. Where a source does not list media, one may lead to a picture. */
  shortLinks: number;
  emoji: number;
  lineBreaks: number;
}

// The kinds of character. A word's shape is the union of its letters' kinds.
const [SPACE, LOWER, UPPER, DIGIT, MARK, EMOJI] = [0, 1, 2, 4, 8, 16];
const IN_WORD = LOWER | UPPER | DIGIT;
const ASCII_KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const kinds = [/[^\n!-~]/, /[a-z_]/, /[A-Z]/, /\d/, /[^]/];
  return [SPACE, LOWER, UPPER, DIGIT, MARK][kinds.findIndex((kind) => kind.test(String.fromCharCode(code)))]!;
});
const [HASH, AT, NEWLINE] = [35, 64, 10];
/** Placeholder tokens that replace links. */
const [LINK, MEDIA_LINK] = ['\u0091', '\u0092'];
const [EDGE, SHAPES, SITES, PREFIXES, SUFFIXES] = [127, 3, 4, 5, 6];
/** A longer word's first and last letters tell its stem and its language, even if it was never seen whole. */
const AFFIX = 4;

function kindOf(code: number): number {
  if (code < 128) return ASCII_KINDS[code]!;
  if ((code >= 0xd800 && code < 0xe000) || (code >= 0x2190 && code < 0x2c00)) return EMOJI;
  if (code === 0xa0 || code === 0xfe0f || (code >= 0x2000 && code < 0x2010)) return SPACE;
  return code < 0xc0 || (code >= 0x2010 && code < 0x2190) ? MARK : LOWER;
}

const join = (first: number, second: number) => (Math.imul(first ^ (first >>> 15), 0x2c1b3c6d) + second) | 0;

/**
 * Counts a text's parts and hashes its n-grams: tokens as typed and in lower case, their ends, pairs of tokens, and
 * runs of two to four shapes.
 * Case and shape carry a house style ("GOAL Stoke 0-4 Chelsea (82 mins)") from one match to the next. The fast
 * lane scans every post, so this is one pass that makes no string for a token.
 */
export class TextScanner {
  readonly #into: SparseMatrix;
  readonly #bits: number;
  /** Each recent bucket's position in the matrix, indexed by its low bits. It removes most repeats within a row. */
  readonly #places = new Int32Array(4096);

  constructor(into: SparseMatrix, bits: number) {
    this.#into = into;
    this.#bits = bits;
  }

  /** Adds to the matrix's open row. */
  scan(whole: string, hasMedia = false): TextCounts {
    const counts = {
      length: 0,
      words: 0,
      shouted: 0,
      hashtags: 0,
      mentions: 0,
      links: 0,
      mediaLinks: 0,
      shortLinks: 0,
      emoji: 0,
      lineBreaks: 0,
    };
    const text = this.#markLinks(whole.slice(0, MOST_CHARACTERS), hasMedia, counts);
    const lower = text.toLowerCase();
    let previous = EDGE;
    let shapes = EDGE;
    for (let from = 0, to = 1; from < text.length; from = to++) {
      const code = text.charCodeAt(from);
      const kind = kindOf(code);
      if (kind === SPACE) continue;
      let shape = kind;
      if (kind & IN_WORD || code === HASH || code === AT) {
        for (let next; to < text.length && (next = kindOf(text.charCodeAt(to))) & IN_WORD; to++) shape |= next;
        if (kind & IN_WORD) counts.words++;
        else if (to > from + 1) counts[code === HASH ? 'hashtags' : 'mentions']++;
        if (shape === UPPER && to > from + 1) counts.shouted++;
      } else if (kind === EMOJI) {
        if (code >= 0xd800) to++;
        counts.emoji++;
      } else if (code === NEWLINE) counts.lineBreaks++;
      counts.length += to - from;

      // Numbers and tags change with the match, so a bigram uses their kind in place of their text.
      const token = shape === DIGIT ? DIGIT : code === HASH ? HASH : hashText(text, from, to) | 0;
      if (code === HASH || shape & UPPER) this.#add(hashText(lower, from, to));
      if (kind & IN_WORD && to - from > AFFIX) {
        this.#add(join(PREFIXES, hashText(lower, from, from + AFFIX)));
        this.#add(join(SUFFIXES, hashText(lower, to - AFFIX + 1, to)));
      }
      this.#add(token);
      this.#add(join(previous, token));
      previous = token;

      if (kind === MARK) shape = 128 | (code & 127);
      // A run of plain words is one shape.
      if (shape !== (shapes & 0xff) || !(kind & IN_WORD && shape & LOWER))
        this.#addShapes((shapes = (shapes << 8) | shape));
    }
    this.#add(join(previous, EDGE));
    this.#addShapes((shapes << 8) | EDGE);
    return counts;
  }

  /** Networks show a post's own media as a link, as a shortened link or not at all. This counts all three the same. */
  #markLinks(text: string, hasMedia: boolean, counts: TextCounts): string {
    const links = text.includes('/') || text.includes('www.') ? linksOf(text) : [];
    for (const [index, link] of links.entries()) {
      const site = /[\w-]{1,63}\.[\w.]+/.exec(link)?.[0] ?? '';
      const isMedia = site.startsWith('pic.') || (hasMedia && site === 't.co' && index === links.length - 1);
      counts[isMedia ? 'mediaLinks' : 'links']++;
      if (!isMedia && site === 't.co') counts.shortLinks++;
      else if (!isMedia) this.#add(join(SITES, hashText(site)));
      text = text.replace(link, isMedia ? MEDIA_LINK : LINK);
    }
    if (!hasMedia || counts.mediaLinks > 0) return text;
    counts.mediaLinks++;
    return text + MEDIA_LINK;
  }

  #addShapes(lastFour: number) {
    this.#add(join(SHAPES, lastFour & 0xffff));
    this.#add(join(SHAPES, lastFour & 0xffffff));
    this.#add(join(SHAPES, lastFour));
  }

  #add(hash: number) {
    const into = this.#into;
    const bucket = bucketOf(hash, this.#bits);
    const place = this.#places[bucket & 4095]!;
    if (place >= into.starts[into.rows]! && place < into.size && into.indices[place] === bucket) return;
    this.#places[bucket & 4095] = into.size;
    into.add(bucket);
  }
}
