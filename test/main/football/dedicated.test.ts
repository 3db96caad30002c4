import { expect, it } from 'vitest';
import { asDedicated } from '../../../src/shared/post.ts';
import { touchline } from '../../support/cli.ts';
import { MATCH, post as storedPost, startCore } from '../../support/core.ts';
import { withoutEncoder } from '../../support/desk.ts';
import { jsonLines, tempFile } from '../../support/files.ts';
import { burst, post, watch } from './relevance/stream.ts';

// An invented thread: nobody in it names a team or gives the score.
const IDLE = [
  'Bit slow so far',
  'Who is on commentary',
  'That corner was poor',
  'We need more width',
  'Long way to go',
];
const idle = Array.from({ length: 20 }, (_, i) => post(10 + i, IDLE[i % IDLE.length]));
const UPROAR = [
  'WHAT A HIT',
  'Oh what a finish',
  'YESSSS',
  'Top corner, no chance',
  'That is a worldie',
  'WOW',
  'He always scores here',
  'Lovely strike',
  'Great goal',
  'Keeper never moved',
];
const YELLOW = [
  'That is a yellow',
  'Soft booking',
  'Why is he not booked',
  'Ref has lost it',
  'Never a foul',
  'He dived there',
  'Has to be a yellow card',
  'Poor from the ref',
  'Play on, ref',
  'Get him subbed',
];
const thread = (texts) => [...idle, ...burst(30, texts)];

it('hears a goal in a dedicated thread, and none in a row about a foul', () => {
  const kinds = (posts) => watch(posts).moments.map(({ kind }) => kind);
  expect(kinds(asDedicated(thread(UPROAR), true))).toEqual(['goal']);
  expect(kinds(asDedicated(thread(YELLOW), true))).toEqual([]);
  expect(kinds(thread(UPROAR))).toEqual([]);
});

it('takes --dedicated on the command line', async () => {
  const files = [
    tempFile('thread.jsonl', jsonLines(thread(UPROAR))),
    '--match',
    tempFile('match.json', JSON.stringify(MATCH)),
  ];
  expect((await touchline(['moments', ...files, '--dedicated', '--json'])).lines).toMatchObject([{ kind: 'goal' }]);
});

async function desk() {
  withoutEncoder();
  const { call } = await startCore();
  const { id: matchId } = await call('matches/create', { match: MATCH });
  const queued = async () => (await call('queue', { matchId })).cards.length;
  return { call, matchId, queued, posts: [storedPost(1, 'He has been quiet, but I would leave him on for now')] };
}

it('brings a thread to the queue when it is imported again as dedicated', async () => {
  const { call, matchId, queued, posts } = await desk();
  const paths = [tempFile('thread.jsonl', jsonLines(posts))];
  await call('import', { paths, matchId });
  expect(await queued()).toBe(0);
  await call('import', { paths, matchId, dedicated: true });
  expect(await queued()).toBe(1);
  await expect(call('import', { paths, dedicated: true })).rejects.toThrow('Name the match');
});

it('takes `dedicated` in a request to score, and from a feed', async () => {
  const { call, matchId, queued, posts } = await desk();
  expect((await call('score', { posts, match: MATCH, dedicated: true })).posts[0].held).toEqual([]);
  await call('posts', { posts, matchId, dedicated: true });
  await expect.poll(queued).toBe(1);
});

it('dedicates no post to the two matches of its hours', async () => {
  const { call, queued, posts } = await desk();
  await call('matches/create', { match: { ...MATCH, home: 'Leeds', away: 'Burnley' } });
  await call('import', { paths: [tempFile('thread.jsonl', jsonLines(asDedicated(posts, true)))] });
  expect(await queued()).toBe(0);
});
