import { createRequire } from 'node:module';
import { checkNesting } from './limits.ts';

const BLOCKS = new Set(['p', 'div', 'blockquote', 'pre', 'ul', 'ol', 'h1', 'h2', 'h3', 'h4']);
const UNSEEN = new Set(['script', 'style']);

// Loaded on first use, and without a promise, as records are read synchronously.
let htmlparser: typeof import('htmlparser2') | undefined;

/** Markup, rather than a post that happens to mention a tag. */
export const looksLikeHtml = (text: string) =>
  /^\s*<(?:p|div|span)[ >]|<br ?\/?>|<\/(?:b|i|em|strong)>|<a [^<>]{0,200}href=/i.test(text);

export function htmlToText(html: string): string {
  const { Parser } = (htmlparser ??= createRequire(import.meta.url)('htmlparser2') as typeof import('htmlparser2'));
  let text = '';
  let isUnseen = false;
  let depth = 0;
  new Parser({
    onopentagname(name) {
      // The parser takes quadratic time over tags that never close.
      checkNesting(++depth);
      isUnseen = UNSEEN.has(name);
      if (name === 'br') text += '\n';
      else if (BLOCKS.has(name)) text += '\n\n';
    },
    ontext(piece) {
      if (!isUnseen) text += piece;
    },
    onclosetag(name) {
      depth--;
      isUnseen = false;
      if (name === 'li') text += '\n';
      else if (BLOCKS.has(name)) text += '\n\n';
    },
  }).end(html);
  return text.replace(/\n{3,}/g, '\n\n').trim();
}
