import type { Author, Post } from '../../../shared/post.ts';
import { hashtagsOf, linksOf, mentionsOf, ownWords } from '../../base/text/entities.ts';
import { botScore } from '../../stages/quality/spam.ts';

const BIG_ACCOUNT = 20_000;
const OUTLET_NAME =
  /official|news|sports?\b|\btv\b|radio|\bfm\b|podcast|updates?\b|scores?\b|\blive\b|daily|media|\bbet|tips|\ba?fc$/i;
const OUTLET_BIO =
  /\bofficial (?:twitter|account|page|feed|home)|\b(?:latest|breaking|daily) (?:\w+ ){0,3}(?:news|updates)|\bnews,? (?:and|&|views|updates|transfers)|\b(?:journalist|reporter|correspondent|broadcaster|pundit|commentator)\b|bringing you|live (?:scores|updates|coverage)/i;

const SCORELINE = /(?<![\d-])\d\*? ?[-–:] ?\*?\d(?![\d-])|\p{Lu}\p{L}+ \d,? (?:- )?\p{Lu}[\p{L} ]{2,24} \d\b/u;
/** How a live blog opens a line: "67'", "HT:", "GOAL -", "SomeClub: ". */
const TICKER =
  /^\W{0,6}(?:\d{1,2}(?:\+\d)?(?:['’′:.|]| ?mins?\b)(?!\d)|(?:ht|ft|half.?time|full.?time|latest|live|update|breaking|video|watch|goal alert|goal|sub|substitution|red card|yellow card) ?[:|–-]|\w{4,20}: )|\(\w{0,20},? ?\d{1,2}['’′‘]?(?: mins?)?\)|\|.*\||\bassist(?:ed by| ?[:–-])/i;
const PERSONAL = /\b(?:i|i'm|i’m|im|me|my|we|we're|we’re|us|our|you|lads|boys|mate)\b/i;
const FEELING =
  /\b(?:what an?|get in|come on|yes+|wow|omg|love|brilliant|beautiful|beauty|class|unreal|incredible|amazing|unbelievable|magic|genius|legend|hero|scenes|limbs|screaming|crying|believe|best|worst|awful|shocking|embarrassing|gutted|buzzing|lol|haha\w*|on fire)\b|(\p{L})\1\1/iu;
const EMOJI = /\p{Extended_Pictographic}/u;
const MAX_TEXT = 600;

/** It tells viewers what the scoreboard already does. */
export function isScoreUpdate(text: string): boolean {
  const words = ownWords(text.slice(0, MAX_TEXT));
  return (
    TICKER.test(words) ||
    (SCORELINE.test(words) && !PERSONAL.test(words) && !FEELING.test(words.replace(/go+a+l+/gi, '')))
  );
}

function isOutlet({ verified, followers = 0, name = '', handle = '', bio = '' }: Author): boolean {
  const names = `${name.slice(0, 100)} ${handle.slice(0, 100).replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')}`;
  return (
    verified === true || followers >= BIG_ACCOUNT || OUTLET_NAME.test(names) || OUTLET_BIO.test(bio.slice(0, MAX_TEXT))
  );
}

/** 0 for clubs, media, big accounts, bots and score updates; up to 1 for a vivid, airable reaction by an ordinary fan. */
export function fanReaction(post: Post): number {
  const text = post.text.slice(0, MAX_TEXT);
  const bot = botScore(post);
  if (bot >= 0.5 || (post.author && isOutlet(post.author)) || isScoreUpdate(text)) return 0;
  const words = ownWords(text);
  const length = words ? words.split(' ').length : 0;
  const vivid =
    0.25 +
    (FEELING.test(words) ? 0.3 : 0) +
    (PERSONAL.test(words) ? 0.2 : 0) +
    (words.includes('!') ? 0.12 : 0) +
    (EMOJI.test(words) ? 0.13 : 0);
  // A presenter must be able to read it out, and it must stand without a link or a thread.
  const readable = Math.min(1, (length + 1) / 9, 28 / Math.max(1, length));
  const clutter = Math.max(0, hashtagsOf(text).length - 2) + Math.max(0, mentionsOf(text).length - 1);
  const leansOnLink = linksOf(text).length > (post.media?.length ? 1 : 0);
  const isReply = post.isReply === true || text.startsWith('@');
  const discount = (leansOnLink ? 0.5 : 1) * (isReply ? 0.6 : 1) * (SCORELINE.test(words) ? 0.75 : 1) * 0.85 ** clutter;
  return length === 0 ? 0 : Math.min(1, vivid) * readable * discount * (1 - bot);
}
