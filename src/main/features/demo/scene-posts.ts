import type { Author, Post } from '../../../shared/post.ts';
import type { Cast, Crowd } from './cast.ts';
import type { Random } from './random.ts';
import type { Scene } from './script.ts';

export type Remark = Pick<Post, 'text' | 'lang' | 'isRepost' | 'truncated'> & { author: Author; atMs: number };

/** How much of a scene a line accounts for, by its kind: a shout is repeated by many. */
const WEIGHTS: Record<string, number> = { shouts: 5, rude: 0.6 };

function accountPosts(scene: Scene, cast: Cast): Remark[] {
  return (scene.lines.get('accounts') ?? []).map((line) => {
    const [, seconds, handle, text] = /^\+(\d+) ([\w-]+): (.+)$/s.exec(line)!;
    return { text: text!, author: cast.account(handle!), atMs: scene.fromMs + Number(seconds) * 1000 };
  });
}

function timeIn({ fromMs, toMs, burst }: Scene, isShout: boolean, random: Random): number {
  const spanMs = toMs - fromMs;
  if (!burst) return fromMs + random.next() * spanMs;
  // A shout is typed in seconds; a sentence takes longer, and people keep sending them for minutes.
  const typingMs = (isShout ? 3000 : 10_000) + random.exponential(6000);
  return fromMs + ((typingMs + random.exponential(spanMs / (isShout ? 14 : 3.5))) % spanMs);
}

/** A second line tells no story of its own, and does not say the same thing again. */
function canFollow(first: string, second: string) {
  const repeatsWord = (second.match(/\p{L}{5,}/gu) ?? []).some((word) => first.includes(word));
  return !repeatsWord && second !== first && !/\b(?:I|my|me|dad|watching|in Sydney)\b/i.test(second);
}

/** Every line is posted once as written. After that it comes with a shout or a second line, so few posts repeat. */
function crowdPosts(scene: Scene, cast: Cast, random: Random): Remark[] {
  const lines = [...scene.lines]
    .filter(([heading]) => heading !== 'accounts')
    .flatMap(([heading, texts]) => {
      const [voice, kind = ''] = heading.split(' ') as [Crowd | 'foreign', string?];
      return texts.map((template) => ({ voice, kind, template }));
    });
  const weighted = lines.flatMap((line) => Array<typeof line>((WEIGHTS[line.kind] ?? 1) * 5).fill(line));

  return Array.from({ length: scene.posts }, (_, index) => {
    const { voice, kind, template } = lines[index] ?? random.pick(weighted);
    const atMs = timeIn(scene, kind === 'shouts', random);
    if (voice === 'foreign') {
      return { lang: template.slice(0, 2), text: template.slice(4), author: cast.member('stranger'), atMs };
    }
    const parts = [template];
    if (index >= lines.length && !kind && voice !== 'spam' && voice !== 'stranger') {
      const shouts = scene.lines.get(`${voice} shouts`);
      const others = scene.lines.get(voice)!.filter((other) => canFollow(template, other));
      if (shouts && random.chance(0.4)) parts.unshift(random.pick(shouts).concat('\n'));
      else if (others.length > 0) parts.push(random.pick(others));
    }
    const text = random.expand([...parts, random.pick(cast.tags(voice))].join(' ').replace('\n ', '\n').trim());
    return { text, author: cast.member(voice), atMs };
  });
}

/** What a big account's post sets off: reposts, copies passed off as new, and shares that an app cut short. */
function echoes({ text, author, atMs }: Remark, cast: Cast, random: Random): Remark[] {
  const echo = (remark: Pick<Remark, 'text' | 'isRepost' | 'truncated'>) => ({
    ...remark,
    author: cast.member(/#NUFC/.test(text) ? 'away' : 'home'),
    atMs: atMs + 5000 + random.exponential(60_000),
  });
  const reposts = Math.round(random.exponential(Math.sqrt(author.followers!) / 200));
  const cutShort = `${text.split(' ').slice(0, 12).join(' ')}… https://share.example/${atMs.toString(36)}`;
  return [
    ...Array.from({ length: reposts }, () => echo({ text: `RT @${author.handle}: ${text}`, isRepost: true })),
    ...(random.chance(0.25) ? [echo({ text })] : []),
    ...(text.length > 140 && random.chance(0.7) ? [echo({ text: cutShort, truncated: true })] : []),
  ];
}

export function scenePosts(scene: Scene, cast: Cast, random: Random): Remark[] {
  const featured = accountPosts(scene, cast);
  return [...featured, ...featured.flatMap((post) => echoes(post, cast, random)), ...crowdPosts(scene, cast, random)];
}
