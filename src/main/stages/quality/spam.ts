import type { Author, Post } from '../../../shared/post.ts';

/** Each weighs towards a score of one half, which is spam. Most pitches count only beside a link to sell. */
const PITCHES: { pattern: RegExp; alone: number; linked: number }[] = [
  {
    // Streams
    pattern:
      /live ?-?stream|stream(?:ing)? (?:live|links?|here|free|hd|online|now|without)|(?:free|hd|mobile|best|working) (?:\w+ )?(?:stream|links?\b)|#\w*stream|\bwatch\b.{0,60}\b(?:live|online|free|here|hd)\b|\blive (?:hd|here|link|now)\b|\blinks? ?\d? ?[>:]|en vivo|ao vivo|en directo?\b|canl[iı] izle/,
    alone: 0.25,
    linked: 0.7,
  },
  {
    // Betting
    pattern:
      /free ?bets?\b|\bbet ?[£$€]\d|\bbet (?:now|here|live|on it)|\bbetting (?:tips?|preview|offers?)|\bbest bets|enhanced odds|price boost|new customers?|\b18\+|\bt&cs?\b|gambleaware|fixed (?:match|game)|sure (?:odds|tips)|vip tips|promo code|requestabet|(?:deposit|welcome|sign.?up) (?:bonus|offer)/,
    alone: 0.55,
    linked: 0.8,
  },
  {
    pattern:
      /(?<!\b(?:my|i|the|this) )\b(?:odds|in-?play|acca|tips?|tipsters?|bookies?|casino|btts|bet(?:ting|s)?|jackpot|streams?|twitch)\b|\b(?:was|now|at) \d\d?\/\d\b|#\w*(?:acca|bet|tips)\b/,
    alone: 0.15,
    linked: 0.4,
  },
  {
    // Follows, shares and prizes
    pattern:
      /follow ?(?:back|4 ?follow|for follow|train|me\b|us (?:for|on|and|to))|\bf4f\b|\b(?:gain|get|free|more) followers|\b(?:rt|retweet|repost|like|follow) ?(?:&|and|\+) ?(?:rt|retweet|repost|like|follow)\b|\b(?:rt|retweet|repost) (?:to|for|if)\b|giveaway|chance to win (?:a|£|\$)|link in (?:my )?bio|\bdm (?:me|us) (?:for|to|now)|subscribe to (?:my|our)|check (?:out )?my (?:new |latest )?(?:channel|video|blog|page|profile|bio|mixtape)/,
    alone: 0.55,
    linked: 0.7,
  },
  {
    // Shops, schemes and adult sites
    pattern:
      /\d% off|discount code|use code|(?:buy|shop|order) (?:now|here|yours)|free (?:shipping|delivery)|airdrop|\bforex\b|onlyfans|(?:make|earn) [£$€]\d|work from home and|hot singles|\biptv\b/,
    alone: 0.55,
    linked: 0.8,
  },
  {
    pattern:
      /\b(?:ebay|amazon|for sale|on sale|bitcoin|crypto|nfts?|porn|xxx|nudes?|click (?:here|the link)|sign up|download|join (?:now|here|our)|whatsapp|telegram|hiring)\b/,
    alone: 0.15,
    linked: 0.5,
  },
  {
    // Posted by a machine on someone's behalf
    pattern: /^retweeted |^i (?:just )?(?:checked in|liked a|added a video)|\btrndnl\b|trending (?:topics?|now|in)/,
    alone: 0.5,
    linked: 0.6,
  },
];

const ANY_PITCH = new RegExp(PITCHES.map(({ pattern }) => pattern.source).join('|'));
/** A random code, such as "k7f2q", that gets one message past the network's check for duplicates. */
const CODE = /(?:^|\s)(?=[a-z]+\d)[a-z\d]{5,8}(?=\s|$)/;
const QUOTED_POST = /\/\/ ?(?:twitter|x)\.com\//g;
/** One emoji twenty times running fills a graphic, and says nothing more. */
const FLOOD = /(\p{Extended_Pictographic})(?:[\p{Emoji_Modifier}\ufe0f]?\1){19}/u;
const MAX_TEXT = 1000;

function countOf(text: string, sign: string): number {
  let count = 0;
  for (let at = text.indexOf(sign); at >= 0; at = text.indexOf(sign, at + 1)) count++;
  return count;
}

/** Riding on trends: a heap of tags, one tag over and over, or a heap of mentions. */
function hijacking(text: string, hasLink: boolean): number {
  const mentions = countOf(text, '@') >= 7 ? 0.4 : 0;
  if (countOf(text, '#') < 5) return mentions;
  const tags = text.match(/#[^\s#]+/g) ?? [];
  const words = text.split(/\s+/).filter((word) => /^[^#@]\p{L}/u.test(word) && !word.includes('/')).length;
  if (tags.length >= 9 || tags.length - new Set(tags).size >= 3) return 0.7;
  if (tags.length >= 6 && hasLink && words < tags.length) return 0.55;
  return mentions + (hasLink ? 0.25 : 0.1);
}

/** Never enough by itself: new and shy people look like this too. */
function accountSigns({ handle = '', followers, following = 0, posts = 0, defaultPicture, verified }: Author): number {
  if (verified) return 0;
  const isUnheard = followers !== undefined && (following > 20 * followers + 200 || posts > 500 * followers + 20_000);
  const signs =
    (/bot\d*$|stream|\d{8}$/i.test(handle) ? 0.15 : 0) + (isUnheard ? 0.15 : 0) + (defaultPicture ? 0.1 : 0);
  return Math.min(0.35, signs);
}

/** From 0 to 1: how much a post and its account look like a machine's or a seller's. */
export function botScore(post: Post): number {
  const text = post.text.slice(0, MAX_TEXT).toLowerCase();
  const links = text.includes('http')
    ? countOf(text, 'http') - (text.match(QUOTED_POST)?.length ?? 0)
    : countOf(text, 'www.') + countOf(text, '.ly/');
  // On X a post's own picture is a t.co link too.
  const hasLink = links > (post.media?.length && text.includes('//t.co/') ? 1 : 0);
  let score = hijacking(text, hasLink) + (post.author ? accountSigns(post.author) : 0);
  if (ANY_PITCH.test(text)) {
    for (const { pattern, alone, linked } of PITCHES) if (pattern.test(text)) score += hasLink ? linked : alone;
  }
  if (text.includes('\ud83d') && FLOOD.test(text)) score += 0.5;
  if (hasLink) score += 0.1 + (score > 0 && CODE.test(text) ? 0.2 : 0);
  return Math.min(1, score);
}

export const isSpam = (post: Post): boolean => botScore(post) >= 0.5;
