import type { TableField } from '../../../shared/table-mapping.ts';
import { withoutZone } from './heading-zone.ts';

// Patterns for a column's name in lower case, with only its letters and digits, best first.
const POST = '(?:tweet|post|status|message|msg|comment|toot|item)';
const OF_POST = `(?:data|doc)?${POST}?(?:legacy|record)?(?:publicmetrics|metrics|stats|engagement)?`;
const USER = '(?:user|author|account|actor|owner|poster|creator|sender|fromuser|profile)';
const OF_USER = `${POST}?${USER}{1,2}(?:publicmetrics|legacy|meta)?`;
const CREATED = '(?:created|creation|posted|published|publish|sent|tweeted)(?:at|on|date|time|datetime|timestamp)?';
const DATE = `(?:${CREATED}|date(?:time|created|posted|published)?|timestamp|pubdate|timeparsed)(?:iso|ms|\\d)?`;
const counted = (words: string) => `(?:n|num|no|nb|total)?(?:berof|of)?(?:${words})(?:counts?|total)?`;

const PATTERNS: Record<TableField, string[]> = {
  text: [
    `${OF_POST}(?:extendedtweetfulltext|notetweettext|noteposttext)`,
    `${OF_POST}(?:fulltext|rawcontent|textfull)`,
    `${OF_POST}text`,
    `${OF_POST}(?:content|body|caption|message|copy)|${POST}s?`,
    '(?:rendered|embedded|original|raw)(?:text|content|tweet)|hitsentence|snippet|texte?o?|inhalt|nachricht|mensaje|contenu',
  ],
  id: [`${POST}id(?:str)?|restid`, '(?:data)?idstr', '(?:data)?id', `${POST}?uri|guid`],
  url: [`${POST}(?:url|link|permalink)|permalink|twitterurl`, 'url|link|permanenturl'],
  createdAt: [`${POST}(?:${DATE}|time)`, `${OF_POST}${DATE}`, '(?:local)?time|when|day|datum|fecha'],
  time: [`${POST}?(?:time|timeofday|hour|clock)(?:posted)?|uhrzeit|hora|heure`],
  handle: [
    `(?:${OF_USER})?(?:screenname|handle|acct|preferredusername)|twitter(?:handle|screenname)`,
    `(?:${OF_USER})?username`,
    `${POST}?${USER}|(?:posted)?by|from|who`,
  ],
  name: [
    `(?:${OF_USER})?(?:displayname|fullname|realname)`,
    `${OF_USER}name`,
    'name',
    `${USER}|(?:posted)?by|from|who`,
  ],
  likes: [
    OF_POST + counted('likes?'),
    OF_POST + counted('favou?rite'),
    OF_POST + counted('favou?rites|favs?|faves|hearts?|upvotes|reactions?'),
    // A bare `score` may as well be the match's, or a model's.
    'commentscore|ups',
  ],
  reposts: [OF_POST + counted('retweets?|reposts?|reblogs?|boosts?|rts?'), OF_POST + counted('shares?')],
  replies: [OF_POST + counted('reply|replies'), OF_POST + counted('comments?')],
  lang: [`${OF_POST}(?:langs?|language(?:code|guess)?)|twitterlang|isolanguagecode`],
  media: [
    `${OF_POST}(?:attachments|(?:extendedtweet)?extendedentities)media|mediaattachments|${OF_POST}embedimages`,
    '(?:ext)?media(?:urls?(?:https)?)?|(?:photos?|images?|pictures?)(?:urls?|links?)?|(?:media|photos|images)\\d|thumbnail',
    'attachmentsmediakeys|mediatypes?|has(?:media|image|photo)|entities(?:str|media)?',
  ],
  isRepost: [
    'is(?:retweet|repost|reblog|rt)|retweet',
    '(?:referencedtweets)?retweeted(?:status|tweet)?id(?:str)?|retweetedtweet',
  ],
  isReply: ['isreply', '(?:in)?replyto(?:status|tweet|s)?id(?:str)?|referencedtweetsrepliedtoid|totweetid'],
  truncated: ['(?:is)?truncated'],
  sensitive: ['(?:is|possibly)?sensitive'],
  authorId: [`${OF_USER}(?:idstr|did)`, `${OF_USER}id`],
  bio: [`${OF_USER}(?:raw)?(?:description|bio|biography|summary|note)`, 'bio|biography|description'],
  followers: [`(?:${OF_USER}|twitter)?${counted('followers?')}`],
  following: [`(?:${OF_USER}|twitter)?${counted('friends?|followings?|follows')}`],
  lists: [`(?:${OF_USER})?${counted('listed|lists')}`],
  posts: [
    `(?:${OF_USER})?${counted('statuses')}`,
    OF_USER + counted('tweets?|posts?'),
    'totaltweets|(?:tweets?|posts?)count',
  ],
  verified: [`(?:${OF_USER}|twitter)?(?:is)?verified`],
  defaultProfile: [`(?:${OF_USER})?defaultprofile`],
  defaultPicture: [`(?:${OF_USER})?defaultprofileimage`],
  avatarUrl: [`(?:${OF_USER})?(?:profile(?:image|picture|pic)|avatar)(?:url|link)?(?:https)?|${OF_USER}image`],
  authorCreatedAt: [
    `${OF_USER}(?:${DATE}|since)`,
    `(?:${OF_USER})?(?:date)?(?:joined|join|registered|signup|membersince)(?:at|on|date)?`,
  ],
};

/** Words that suggest a field in a name that no pattern knows, such as "Hearts received". */
export const HINTS: Partial<Record<TableField, RegExp>> = {
  text: /text|content|message|body|tweet|post|comment|said|words/,
  id: /(?:id|ref|reference|number|identifier)$/,
  handle: /handle|screenname|username|login/,
  name: /author|writer|written|person/,
  likes: /like|heart|favou?r/,
  reposts: /retweet|repost|share/,
  replies: /repl(?:y|ies)/,
  followers: /follower|fans|audience/,
  bio: /bio|about/,
};

/** Whether it has a column that only an export of Reddit's comments has. */
export const isThread = (names: readonly string[]) =>
  names.some((name) => /^submission[ _]?id$|^subreddit/i.test(name));

/** A column about some other post or person, or about the collecting. */
export const ABOUT_ANOTHER =
  /quote|retweeted|reposted|replyto|repliedto|mention|parent|conversation|thread|place|location|collect|scrap|retriev|crawl|fetch|export|import|updat|modif|edit|index|search|query|translat|dislike|favou?rited|liked|rate$/;
export const ABOUT_ACCOUNT = new RegExp(`${USER}|join|regist|signup|signedup|since|member|birth|opened`);

const MATCHERS = Object.entries(PATTERNS).map(
  ([field, patterns]) => [field as TableField, patterns.map((pattern) => new RegExp(`^(?:${pattern})$`))] as const,
);

export const squashed = (name: string) =>
  name
    .slice(0, 200)
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

const known = new Map<string, Map<TableField, number>>();

/** The fields that a column's name could mean, each with its rank: lower is surer. */
export function meaningsOf(name: string): Map<TableField, number> {
  let meanings = known.get(name);
  if (meanings) return meanings;
  const key = squashed(withoutZone(name));
  const ranks = MATCHERS.map(
    ([field, patterns]) => [field, patterns.findIndex((pattern) => pattern.test(key))] as const,
  );
  meanings = new Map(ranks.filter(([, rank]) => rank >= 0));
  if (known.size < 10_000 && name.length < 200) known.set(name, meanings);
  return meanings;
}
