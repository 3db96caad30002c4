import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { startSources, tweet } from '../../../support/sources.ts';
import { RECENT, RULES, STREAM, TOO_MANY_CONNECTIONS, X_TOKEN, problem } from '../../../support/x-server.ts';

async function streaming(options) {
  const desk = await startSources(options);
  await desk.turnOn('x');
  return desk;
}

describe("X's stream", () => {
  it.each(['tweet', 'post'])('brings a post to its queue whole, in the %s dialect', async (dialect) => {
    const { x, call, matchId, stored } = await streaming({ dialect });
    const long = `Arsenal & Newcastle: ${'a fine half of football, '.repeat(20)}and more to come`;
    x.publish(tweet(1, 'Brilliant save from Ramsdale, Arsenal have a proper goalkeeper at last'));
    x.publish(tweet(2, long));
    x.publish(tweet(3, 'My sourdough needs a longer rise'));
    await expect.poll(async () => (await call('queue', { matchId })).cards.map(({ post }) => post.id)).toContain('1');
    await expect.poll(() => stored('2')?.post).toMatchObject({ text: long, network: 'x', author: { handle: 'fan_2' } });
    expect(stored('3')).toBeUndefined();
  });

  it('stays connected on heartbeats alone', async () => {
    const { x, health } = await streaming({ timing: { stallMs: 1500 } });
    await setTimeout(2500);
    expect(x.requestsTo(STREAM)).toHaveLength(1);
    expect(await health('x')).toMatchObject({ state: 'live', added: 0, problems: [] });
  });

  const disconnect = { title: 'operational-disconnect', disconnect_type: 'UpstreamOperationalDisconnect' };
  it.each([
    ['a reset', (x) => x.reset()],
    ['a silent stall', (x) => (x.isSilent = true)],
    ['an operational disconnect', (x) => x.write(`${JSON.stringify({ errors: [disconnect] })}\r\n`)],
    ['a second connection', (x) => x.write(`${JSON.stringify(TOO_MANY_CONNECTIONS.body)}\r\n`)],
  ])('reconnects after %s, and searches for what it missed', async (name, fault) => {
    const { x, ids, untilState } = await streaming({ timing: name.includes('stall') ? { stallMs: 1000 } : {} });
    x.publish(tweet(1));
    await expect.poll(ids).toEqual(['1']);
    fault(x);
    x.store(tweet(2));
    await expect.poll(ids).toEqual(['1', '2']);
    await untilState('x', 'live');
    x.publish(tweet(3));
    await expect.poll(ids).toEqual(['1', '2', '3']);
  });

  it('says so while its connection is refused, and then catches up', async () => {
    const { x, ids, problems, untilState } = await streaming();
    x.refuse();
    x.publish(tweet(1));
    await expect.poll(() => problems('x')).toMatch(/ECONNREFUSED/);
    await untilState('x', 'retrying');
    await x.accept();
    await expect.poll(ids).toEqual(['1']);
    await expect.poll(() => problems('x')).toBe('');
  });

  it.each([
    ['401', problem(401, 'unauthorized'), 'blocked', /refused the bearer token. Enter/],
    ['403', problem(403, 'client-forbidden', 'Not enrolled'), 'blocked', /no access.*Not enrolled.*plan/],
    ['a usage cap', problem(429, 'usage-capped'), 'blocked', /out of credit or at X's own cap/],
    ['409', problem(409, 'conflict'), 'retrying', /no rules/],
    ['429', problem(429, 'rate-limit-exceeded'), 'retrying', /rate limit/],
    ['503', { status: 503, body: '<h1>Unavailable</h1>' }, 'retrying', /503/],
    ['too many connections', TOO_MANY_CONNECTIONS, 'retrying', /another is open/],
  ])('explains %s, and loses nothing to it', async (_name, fault, state, message) => {
    const { x, ids, problems, untilState } = await streaming();
    x.fail(STREAM, fault);
    x.reset();
    await expect.poll(() => problems('x')).toMatch(message);
    await untilState('x', state);
    x.publish(tweet(1));
    x.mend();
    await expect.poll(ids).toEqual(['1']);
    await untilState('x', 'live');
  });

  it('waits as long as a rate limit asks', async () => {
    const { x, problems } = await streaming();
    const headers = { 'x-rate-limit-reset': String(Math.ceil(Date.now() / 1000) + 600) };
    x.fail(STREAM, { ...problem(429, 'rate-limit-exceeded'), headers });
    x.reset();
    await expect.poll(() => problems('x')).toMatch(/rate limit/);
    await setTimeout(300);
    expect(x.requestsTo(STREAM)).toHaveLength(2);
  });

  it('reports a line that is not JSON, and finds its post by search', async () => {
    const { x, ids, health } = await streaming();
    x.store(tweet(1));
    x.write(`${x.lineOf(tweet(1)).slice(0, 40)}\r\n`);
    x.publish(tweet(2));
    await expect.poll(ids).toEqual(['1', '2']);
    expect(await health('x')).toMatchObject({ skipped: 1, state: 'live' });
    expect(x.requestsTo(STREAM)).toHaveLength(1);
  });

  it('reports a post that cannot be read, and passes over messages of unknown kinds', async () => {
    const { x, ids, health, notices } = await streaming();
    x.write('{"notice":{"kind":"new"}}\r\n{"data":{"id":"7","text":5}}\r\n');
    x.publish(tweet(1));
    await expect.poll(ids).toEqual(['1']);
    expect(await notices('x')).toMatch(/Left out a post from X: "text"/);
    expect((await health('x')).skipped).toBe(1);
  });

  it('joins a message that is split in the middle of a character', async () => {
    const { x, stored } = await streaming();
    const post = tweet(1, 'Arsenal ⚽ Ødegaard 🔥');
    x.store(post);
    const line = Buffer.from(x.lineOf(post));
    const cut = line.indexOf('🔥') + 2;
    x.isMidLine = true;
    x.write(line.subarray(0, cut));
    await setTimeout(100);
    x.write(line.subarray(cut));
    await expect.poll(() => stored('1')?.post.text).toBe(post.text);
  });

  it('stores each post of a burst once, through repeats and disorder', async () => {
    const { x, call, ids, health } = await streaming();
    await call('sources/update', { xCapUsd: 1000 });
    const at = (index) => new Date(Date.now() - ((index * 7919) % 5000)).toISOString();
    const posts = Array.from({ length: 2000 }, (_, index) => tweet(index + 1, undefined, { createdAt: at(index) }));
    for (const post of [...posts, ...posts.slice(0, 500)]) x.publish(post);
    await expect.poll(() => health('x')).toMatchObject({ added: 2000, duplicates: 500, skipped: 0 });
    expect(ids()).toHaveLength(2000);
    expect((await health('x')).rate).toBeGreaterThan(0);
  });

  it('keeps only the latest version of an edited post, whichever comes first', async () => {
    const { x, ids, health } = await streaming();
    x.publish(tweet(1));
    await expect.poll(ids).toEqual(['1']);
    x.publish(x.edit('1', '2', 'Arsenal are playing very well'));
    x.write(x.lineOf(tweet(1)));
    await expect.poll(async () => (await health('x')).duplicates).toBe(1);
    expect(ids()).toEqual(['2']);
  });

  it('looks up an author that the stream left out', async () => {
    const { x, stored } = await streaming();
    x.publish(tweet(1, undefined, { omitAuthor: true }));
    await expect.poll(() => stored('1')?.post.author).toEqual({ id: '91' });
    x.change('1', { omitAuthor: false });
    await expect.poll(() => stored('1').post.author.handle).toBe('fan_1');
  });

  it('resumes after a restart, and fills the time that it was down', async () => {
    const desk = await streaming();
    desk.x.publish(tweet(1));
    await expect.poll(desk.ids).toEqual(['1']);
    await desk.restart(() => desk.x.store(tweet(2)));
    await expect.poll(desk.ids).toEqual(['1', '2']);
    expect(desk.x.requestsTo(RECENT).length).toBeGreaterThan(0);
  });

  it('never shows the token, even where X echoes it', async () => {
    const { x, call, problems } = await streaming();
    x.fail(STREAM, problem(403, 'client-forbidden', `${X_TOKEN} has no access`));
    x.reset();
    await expect.poll(() => problems('x')).toMatch(/has no access\)/);
    expect(JSON.stringify(await call('sources', {}))).not.toContain(X_TOKEN);
  });
});

describe("X's rules", () => {
  const values = (x) => x.rules.map(({ value }) => value).join('\n');
  const addTerms = async ({ call, matchId }, addedTerms) => {
    const { match } = await call('match', { matchId });
    await call('matches/update', { matchId, match: { ...match, addedTerms } });
  };

  it("follow the match while connected, and leave others' rules alone", async () => {
    const desk = await startSources();
    const { x, call, notices } = desk;
    const theirs = [
      { id: 'a', value: 'cats', tag: 'touchline' },
      { id: 'b', value: 'dogs' },
    ];
    x.rules.push(...theirs);
    await desk.turnOn('x');
    await addTerms(desk, ['north bank']);
    await expect.poll(() => values(x)).toContain('"north bank"');
    await addTerms(desk, []);
    await expect.poll(() => values(x)).not.toContain('north bank');
    expect(x.requestsTo(STREAM)).toHaveLength(1);
    expect(await notices('x')).toMatch(/rules that Touchline did not make/);

    await call('sources/stop', { source: 'x' });
    await expect.poll(() => x.rules).toEqual(theirs);
    await expect.poll(x.isStreaming).toBe(false);
  });

  it('go on without one that X refuses, and say so', async () => {
    const desk = await startSources();
    desk.x.badRule = /north bank/;
    await addTerms(desk, ['north bank']);
    await desk.turnOn('x');
    expect(await desk.problems('x')).toMatch(/X refused a rule \(The rule is not valid\)/);
    expect(desk.x.publish(tweet(1))).toBe(true);
  });

  it('block the stream if X refuses them all', async () => {
    const { x, call, matchId, problems, untilState } = await startSources();
    x.badRule = /./;
    await call('sources/start', { source: 'x', matchId });
    await untilState('x', 'blocked');
    expect(await problems('x')).toMatch(/refused every rule/);
    expect(x.requestsTo(STREAM)).toEqual([]);
  });

  it('are made again if they vanish, and are not sent again if they have not', async () => {
    const { x } = await streaming();
    const changes = () => x.requestsTo(RULES).filter(({ method }) => method === 'POST').length;
    const [before, made] = [values(x), changes()];
    x.reset();
    await expect.poll(() => x.requestsTo(STREAM).length > 1 && x.isStreaming()).toBe(true);
    expect(changes()).toBe(made);
    x.rules = [];
    x.reset();
    await expect.poll(() => values(x)).toBe(before);
  });
});
