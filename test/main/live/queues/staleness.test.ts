import { expect, onTestFinished, test, vi } from 'vitest';
import { MATCH, atMinute, post, startCore } from '../../../support/core.ts';
import { jsonLines, tempFile } from '../../../support/files.ts';

test("a live match's Best marks down what the match has left behind, and says why", async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(atMinute(46)), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { call } = await startCore();
  const events = [10, 20, 30, 40].map((minute, at) => ({ kind: 'goal', minute, side: at < 2 ? 'home' : 'away' }));
  const posts = [
    post('cheer', 'Cannot wait for this one, Newcastle are going to be brilliant today #ARSNEW', {
      createdAt: atMinute(-5),
    }),
    post('lead', 'Arsenal 2-0 up and I can finally enjoy a Saturday', { createdAt: atMinute(29) }),
    post('level', 'Only Arsenal could turn that into 2-2 by the break', { createdAt: atMinute(44) }),
  ];
  const paths = [tempFile('posts.jsonl', jsonLines(posts))];
  const { matchId } = await call('import', { paths, match: { ...MATCH, events } });
  const reasonsIn = async (request) => {
    const { cards } = await call('queue', { matchId, ...request });
    return Object.fromEntries(cards.map((card) => [card.post.id, card.adjustments.map(({ reason }) => reason)]));
  };
  expect(await reasonsIn({ view: 'reactions' })).toEqual({
    cheer: ['pre-match'],
    lead: ['old', 'old-score'],
    level: [],
  });
  for (const request of [{ view: 'voices' }, { view: 'reactions', fromMs: 0 }])
    expect(await reasonsIn(request)).toEqual({ cheer: [], lead: [], level: [] });
});
