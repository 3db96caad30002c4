import type { Author, Post } from '../../../shared/post.ts';
import type { Cast, Crowd } from './cast.ts';
import { drawingUrl } from './drawings.ts';
import type { Random } from './random.ts';
import type { Part, Scene } from './script.ts';

export type Remark = Pick<Post, 'text' | 'lang' | 'media' | 'isRepost' | 'isReply' | 'truncated'> & {
  author: Author;
  atMs: number;
};

function accountPost(line: string, scene: Scene, cast: Cast): Remark {
  const [, seconds, handle, text, file, alt] = /^\+(\d+) ([\w-]+): (.+?)(?: <(\S+): (.+)>)?$/s.exec(line)!;
  return {
    text: text!,
    media: file ? [{ kind: 'photo', url: drawingUrl(file), alt }] : [],
    author: cast.account(handle!),
    atMs: scene.fromMs + Number(seconds) * 1000,
  };
}

function timeIn({ fromMs, toMs, burst }: Scene, isShout: boolean, random: Random): number {
  const spanMs = toMs - fromMs;
  if (!burst) return fromMs + random.next() * spanMs;
  // A shout is typed in seconds; a sentence takes longer, and people keep sending them for minutes.
  const typingMs = (isShout ? 3000 : 10_000) + random.exponential(6000);
  return fromMs + ((typingMs + random.exponential(spanMs / (isShout ? 14 : 3.5))) % spanMs);
}

/** As typed on a phone, with an eye on the match. */
function hurried(text: string, random: Random): string {
  let typed = random.chance(0.6) ? text.replace(/\.$/, '') : text;
  if (random.chance(0.25)) typed = typed.toLowerCase().replaceAll("'", '');
  return random.chance(0.1) ? typed.replace(/(?<= (?!http)[a-z]{2})([a-z])([a-z])(?=[a-z])/, '$2$1') : typed;
}

function crowdPost(line: string, { voice, kind }: Part, cast: Cast, random: Random): Omit<Remark, 'atMs'> {
  const text = random.expand(line);
  if (voice === 'foreign') return { lang: text.slice(0, 2), text: text.slice(4), author: cast.member('stranger') };
  const crowd = voice as Crowd;
  const words = crowd === 'bot' || crowd === 'spam' ? text : hurried(text, random);
  const isReply = kind === 'replies';
  const mention = isReply ? `@${cast.member(crowd).handle}` : '';
  return {
    text: `${mention} ${words} ${random.expand(random.pick(cast.tags(crowd)))}`.trim(),
    author: cast.member(crowd),
    isReply,
  };
}

/** What a big account's post sets off: reposts, copies passed off as new, and shares that an app cut short. */
function echoes({ text, author, atMs }: Remark, cast: Cast, random: Random): Remark[] {
  const echo = (remark: Pick<Remark, 'text' | 'isRepost' | 'truncated'>) => ({
    ...remark,
    author: cast.member(/#NUFC/.test(text) ? 'away' : 'home'),
    atMs: atMs + 5000 + random.exponential(60_000),
  });
  const reposts = Math.round(random.exponential(Math.sqrt(author.followers!) / 120));
  const cutShort = `${text.split(' ').slice(0, 12).join(' ')}… https://share.example/${atMs.toString(36)}`;
  return [
    ...Array.from({ length: reposts }, () => echo({ text: `RT @${author.handle}: ${text}`, isRepost: true })),
    ...(random.chance(0.25) ? [echo({ text })] : []),
    ...(text.length > 140 && random.chance(0.7) ? [echo({ text: cutShort, truncated: true })] : []),
  ];
}

function partPosts(part: Part, scene: Scene, cast: Cast, random: Random): Remark[] {
  const { voice, kind, posts, lines } = part;
  if (voice === 'accounts')
    return lines.map((line) => accountPost(line, scene, cast)).flatMap((post) => [post, ...echoes(post, cast, random)]);
  return Array.from({ length: posts }, (_, index) => ({
    ...crowdPost(lines[index % lines.length]!, part, cast, random),
    atMs: timeIn(scene, kind === 'shouts', random),
  }));
}

export const scenePosts = (scene: Scene, cast: Cast, random: Random): Remark[] =>
  scene.parts.flatMap((part) => partPosts(part, scene, cast, random));
