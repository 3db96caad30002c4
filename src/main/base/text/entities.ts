import { asDrawn } from './drawn.ts';

const LINK = new RegExp(
  [
    // Scraped pages break a link with spaces: "https:// example.com/sta tus/1 …".
    String.raw`https?://(?:www\.)? [\w-]+\.\S+(?: \S+\s+…)?`,
    String.raw`https?://\S*`,
    String.raw`\b(?:pic\.(?:twitter|x)\.com/|www\.)\S+`,
  ].join('|'),
  'gi',
);
export const HASHTAG = /(?<![\p{L}\p{N}&])#[\p{L}\p{M}\p{N}_]+/gu;
export const MENTION = /(?<![\p{L}\p{N}])@\w+(?:[.@-]\w+)*/gu;
const WORD_BREAK = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|_|(?<=\p{L}{4})\d+$/gu;

export const linksOf = (text: string): string[] => text.match(LINK) ?? [];
export const withoutLinks = (text: string) => text.replace(LINK, ' ');
export const hashtagsOf = (text: string): string[] => withoutLinks(asDrawn(text)).match(HASHTAG) ?? [];
export const mentionsOf = (text: string): string[] => withoutLinks(asDrawn(text)).match(MENTION) ?? [];

/** The author's own words, as drawn: no links, hashtags or mentions. */
export function ownWords(text: string): string {
  return withoutLinks(asDrawn(text)).replace(HASHTAG, ' ').replace(MENTION, ' ').replace(/\s+/g, ' ').trim();
}

/** Splits a tag or a handle wherever its writer marked a new word: "#ComeOn_City99" gives "Come On City". */
export const splitName = (name: string) => name.replace(/^[#@]/, '').replace(WORD_BREAK, ' ');
