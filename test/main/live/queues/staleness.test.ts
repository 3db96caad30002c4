import { expect, onTestFinished, test, vi } from 'vitest';
import { MATCH, atMinute, post, startCore } from '../../../support/core.ts';

test("a live match's Best marks down what the match has left behind, and says why", async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(atMinute(46)), shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { call, services } = await startCore();
  const events = [10, 20, 30, 40].map((minute, at) => ({ kind: 'goal', minute, side: at < 2 ? 'home' : 'away' }));
  const { id: matchId } = await call('matches/create', { match: { ...MATCH, events } });
  const posts = [
    post('cheer', 'Cannot wait for this one, Arsenal are going to be brilliant today', { createdAt: atMinute(-5) }),
    post('lead', 'Arsenal 2-0 up and I can finally enjoy a Saturday', { createdAt: atMinute(29) }),
    post('level', 'Only Arsenal could turn that into 2-2 by the break', { createdAt: atMinute(44) }),
  ];
  services.intake.receive(posts, [matchId]);
  const reasonsIn = async (request) => {
    const { cards } = await call('queue', { matchId, ...request });
    return Object.fromEntries(cards.map((card) => [card.post.id, card.adjustments.map(({ reason }) => reason)]));
  };
  await expect
    .poll(() => reasonsIn({ view: 'reactions' }))
    .toEqual({ cheer: ['pre-match'], lead: ['old', 'old-score'], level: [] });
  for (const request of [{ view: 'voices' }, { view: 'reactions', fromMs: 0 }])
    expect(await reasonsIn(request)).toEqual({ cheer: [], lead: [], level: [] });
});
