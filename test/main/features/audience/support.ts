import { seededRandom, shuffled } from '../../../../src/main/base/random.ts';
import { importPosts, post, startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';

export const SUBJECTS = [
  'keeper save gloves ramsdale reflex fingertip diving corner parried catch'.split(' '),
  'referee penalty decision whistle var booking handball offside review monitor'.split(' '),
  'atmosphere crowd singing noise stadium chant scarves stands anthem away'.split(' '),
];

/** Invented texts, each of five of a subject's words. */
export function textsOn(subject, count) {
  const random = seededRandom(subject);
  return Array.from({ length: count }, () => shuffled(SUBJECTS[subject], random).slice(0, 5).join(' '));
}

/** Their ids start with the subject's number. */
export const postsOn = (subject, count) =>
  textsOn(subject, count).map((text, index) => post(`${subject}-${index}`, `Arsenal ${text}`, { lang: 'en' }));

/** A live desk with some posts of each subject approved, and the means to call its viewer feed. */
export async function startFeed(approvedEach = 3) {
  withoutEncoder();
  const core = await startCore();
  const { call, access } = core;
  const matchId = await importPosts(
    core,
    SUBJECTS.flatMap((_, subject) => postsOn(subject, 30)),
  );
  await call('desk/mode', { mode: 'live' });
  const approved = [];
  for (const subject of SUBJECTS.keys()) {
    const { cards } = await call('queue', { matchId, limit: 90 });
    for (const { post, version } of cards
      .filter(({ post }) => post.id.startsWith(`${subject}-`))
      .slice(0, approvedEach)) {
      await call('desk/approve', { matchId, postId: post.id, version });
      approved.push(post.id);
    }
  }
  const { feedToken, feedPages } = await call('audience/settings', {});
  const request = (path, body, token = feedToken) =>
    fetch(access.localOrigin + path, {
      headers: { Authorization: `Bearer ${token}` },
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    });
  const slate = async (viewer, size = 20) =>
    (await (await request(`/feed/slate?${new URLSearchParams({ viewer, size })}`)).json()).posts.map(({ id }) => id);
  return { ...core, matchId, approved, request, slate, feedPage: feedPages[0] };
}
