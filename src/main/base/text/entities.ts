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
const HASHTAG = /(?<![\p{L}\p{N}&])#[\p{L}\p{M}\p{N}_]+/gu;
const MENTION = /(?<![\p{L}\p{N}])@\w+(?:[.@-]\w+)*/gu;

export const linksOf = (text: string): string[] => text.match(LINK) ?? [];
export const withoutLinks = (text: string) => text.replace(LINK, ' ');
export const hashtagsOf = (text: string): string[] => withoutLinks(asDrawn(text)).match(HASHTAG) ?? [];
export const mentionsOf = (text: string): string[] => withoutLinks(asDrawn(text)).match(MENTION) ?? [];

/** The author's own words, as drawn: no links, hashtags or mentions. This is what the encoder reads. */
export function ownWords(text: string): string {
  return withoutLinks(asDrawn(text)).replace(HASHTAG, ' ').replace(MENTION, ' ').replace(/\s+/g, ' ').trim();
}
