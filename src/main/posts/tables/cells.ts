import type { Media, Post } from '../../../shared/post.ts';
import { mediaAt, xMedia } from '../formats/x-media.ts';
import { htmlToText, looksLikeHtml } from '../html-text.ts';
import { unguardCell } from '../safe-csv.ts';
import { realHandle, unescaped } from '../values.ts';

/** The cell without its padding, or undefined for any program's way of writing "no value". */
export function present(cell: string | undefined) {
  const text = cell?.trim();
  return !text || /^(?:NA|N\/A|#N\/A|NaN|NaT|<NA>|null|none|undefined|\\N|-|\[\]|\{\})$/i.test(text) ? undefined : text;
}

/** Scripts also print a missing handle into a link or after an @, as "undefined" or "None". */
export const handleIn = (cell: string | undefined) => realHandle(present(cell?.replace(/^'?@/, '')));

const MULTIPLES: Record<string, number> = { k: 1e3, m: 1e6, b: 1e9 };

/** Counts are whole, so 1,234 and 1.234 both mean 1234. Also reads 12.0, 1.2K and 1.2E+3. */
export function countIn(written: string): number | undefined {
  if (written.length > 30) return undefined;
  const cell = /^\d+$/.test(written) ? written : written.normalize('NFKC');
  if (/^\d{1,3}(?:[,.'’\s]\d{2,3})*[,.'’\s]\d{3}(?:[.,]00?)?$/.test(cell) && cell[0] !== '0') {
    return Number(cell.replace(/[.,]00?$/, '').replace(/\D/g, ''));
  }
  const [, digits, multiple] = /^\+?(\d+(?:[.,]\d+)?(?:e\+?\d\d?)?)\s?([kmb])?$/i.exec(cell) ?? [];
  const value = Number(digits?.replace(',', '.'));
  if (multiple) return Math.round(value * MULTIPLES[multiple.toLowerCase()]!);
  return Number.isSafeInteger(value) ? value : undefined;
}

export function flagIn(cell: string) {
  if (/^(?:true|t|yes|y|1(?:\.0)?|wahr|vrai|verdadero)$/i.test(cell)) return true;
  return /^(?:false|f|no|n|0(?:\.0)?|falsch|faux|falso)$/i.test(cell) ? false : undefined;
}

const PYTHON_ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** Scripts that write `text.encode('utf-8')` leave b'…' in the cell. */
function fromPythonBytes(literal: string) {
  const bytes = literal
    .slice(2, -1)
    .replace(/\\(x[\da-f]{2}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (PYTHON_ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, 'latin1').toString();
}

/** A post's or a bio's text, without what programs do to it on its way into a table. */
export function textIn(cell: string) {
  const raw = /^b(['"])[ -~]*\1$/.test(cell)
    ? fromPythonBytes(cell)
    : /^'[=+\-@]/.test(cell)
      ? unguardCell(cell)
      : cell;
  const text = raw
    .replace(/\r\n?/g, '\n')
    // R on Windows writes the characters that its code page lacks like this.
    .replace(/<U\+(000[\dA-F]{5}|[\dA-F]{4})>/g, (_, code: string) => String.fromCodePoint(parseInt(code, 16)));
  return looksLikeHtml(text) ? htmlToText(text) : unescaped(text);
}

const PICTURE = /twimg\.com\/(?:media|\w*video)|cdn\.bsky\.app\/img\/feed|\.(?:jpe?g|png|gif|webp|mp4)\b/i;

/** Reads a list of addresses, media keys or kinds, in whichever syntax the tool wrote it. */
export function mediaIn(cell: string): Media[] {
  const urls = (cell.replaceAll('\\/', '/').match(/https?:\/\/[^\s"',;|<>\])]+/g) ?? []).filter((url) =>
    PICTURE.test(url),
  );
  // One picture is often listed in several sizes, and a film in several qualities beside its still.
  const distinct = new Map(urls.map((url) => [url.replace(/^https?:|\?.*/g, ''), mediaAt(url)]));
  const stills = [...distinct.values()].filter(({ url }) => url);
  if (distinct.size > 0) return stills.length > 0 ? stills : [...distinct.values()].slice(0, 1);
  const keys = cell.match(/\b\d\d?_\d{15,20}\b/g);
  if (keys) return [...new Set(keys)].map(xMedia);
  if (/^(?:photo|video|animated_gif)\b/.test(cell)) return cell.split(/\W+/).map((type) => xMedia({ type }));
  return flagIn(cell) || /^https?:/.test(cell) ? [{ kind: 'unknown' }] : [];
}

/** What a link to a post says of it. */
export function linkIn(cell: string | undefined): Pick<Post, 'network'> & { id?: string; handle?: string } {
  const x = /(?:^|[/.])(?:twitter|x)\.com\/(?:i\/web|i|user|(\w+))\/status(?:es)?\/(\d+)/i.exec(cell ?? '');
  if (x) return { network: 'x', handle: x[1], id: x[2] };
  const bluesky = /^https:\/\/bsky\.app\/profile\/(?:did:[^/]+|([^/]+))\/post\//.exec(cell ?? '');
  if (bluesky) return { network: 'bluesky', handle: bluesky[1] };
  const mastodon = /^https:\/\/[^/]+\/@([^/]+)\/(\d+)$/.exec(cell ?? '');
  return mastodon ? { network: 'mastodon', handle: mastodon[1], id: mastodon[2] } : {};
}
