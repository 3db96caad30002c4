import { describe, expect, test } from 'vitest';
import { demoPosts } from '../../src/main/features/demo/demo-match.ts';
import { noBrowser } from '../support/browser.ts';
import { atMinute, importPosts, post } from '../support/core.ts';
import { heldPosts } from '../support/posts.ts';
import { focusedId, idsIn, openConsole, queueOf } from './console.ts';

const POSTS = [
  post('early', 'Arsenal have started brightly against Newcastle #ARSNEW', { createdAt: atMinute(2.5) }),
  post('late', 'Newcastle are defending deep and it is working #ARSNEW', { createdAt: atMinute(30.5) }),
];

describe.skipIf(noBrowser)('moments', () => {
  test('a goal that only the crowd reported is offered, and one key opens its queue', async () => {
    // The demo's posts around its first goal, in a match that has no list of events.
    const between = (from, to) =>
      demoPosts()
        .filter(({ createdAt }) => createdAt >= atMinute(from) && createdAt < atMinute(to))
        .map((sample) => ({ ...sample, id: `live-${sample.id}` }));
    const { core, page, matchId } = await openConsole(between(0, 70));
    await page.getByText('No moment is open').waitFor();

    await importPosts(core, between(70, 80));
    await page.getByRole('button', { name: /^New: Goal/ }).waitFor();
    await page.keyboard.press('g');

    const queue = queueOf(page, 'Moment');
    await queue.getByRole('heading', { name: /^Goal, .*Saka/ }).waitFor();
    await expect.poll(async () => (await focusedId(page)) === (await idsIn(queue))[0]).toBe(true);
    const goal = (await core.call('moments', { matchId })).moments.find(({ kind }) => kind === 'goal');
    const { post } = await core.call('inspect', { matchId, postId: await focusedId(page) });
    expect(goal.source).toBe('posts');
    expect(Math.abs(Date.parse(post.createdAt) - Date.parse(goal.at))).toBeLessThan(6 * 60_000);
    expect(await page.getByRole('button', { name: /^New: Goal/ }).count()).toBe(0);
  });

  test('a goal is marked with one key, corrected, and overturned, and the score follows', async () => {
    const { page } = await openConsole(POSTS);
    const heading = queueOf(page, 'Moment').getByRole('heading');
    const score = () => page.getByRole('banner').innerText();
    await page.keyboard.press('m');
    await heading.getByText("Goal 31'").waitFor();

    await page.keyboard.press('e');
    await page.getByLabel('Team').selectOption('Newcastle United');
    await page.getByLabel('Player').fill('Wilson');
    await page.keyboard.press('Enter');
    await heading.getByText("Goal, Wilson 31'").waitFor();
    await expect.poll(score).toContain('0–1');

    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await page.keyboard.press('e');
    await page.getByRole('button', { name: 'Overturn' }).click();
    await page.getByRole('button', { name: "Goal, Wilson 31', overturned" }).waitFor();
    await expect.poll(score).toContain('0–0');
  });

  test('M opens the goal that it marked, and E then leaves the goal before it alone', async () => {
    const { core, page, matchId } = await openConsole(POSTS);
    const heading = queueOf(page, 'Moment').getByRole('heading');
    await core.call('moments/mark', { matchId, at: atMinute(29), side: 'home', player: 'Saka' });
    await heading.getByText("Goal, Saka 30'").waitFor();
    await page.keyboard.press('m');
    await heading.getByText("Goal 31'").waitFor();
    await page.keyboard.press('e');
    await page.getByLabel('Team').selectOption('Newcastle United');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect.poll(() => page.getByRole('banner').innerText()).toContain('1–1');
  });

  test('a step of the funnel opens the posts that it took out, whatever was being searched for', async () => {
    const { repost, spam, toxic } = heldPosts();
    const { page } = await openConsole([...POSTS, repost, spam, toxic]);
    await page.getByLabel('Search posts').fill('brightly');
    await page.getByRole('button', { name: /^Usable −2/ }).click();
    await expect.poll(async () => (await idsIn(queueOf(page))).toSorted()).toEqual([repost.id, spam.id]);
  });

  test('a span of the timeline opens its queue, by keyboard and by dragging', async () => {
    const { page } = await openConsole(POSTS);
    const queue = queueOf(page, 'Moment');
    const plot = page.getByRole('slider', { name: /^Span/ });
    await plot.waitFor();
    for (const key of ['t', 'Home', 'Shift+PageUp', 'Enter']) await page.keyboard.press(key);
    await queue.getByRole('tab', { name: 'Best' }).click();
    await expect.poll(() => idsIn(queue)).toEqual(['early']);

    const { x, y, width } = await plot.boundingBox();
    await page.mouse.move(x + width * 0.4, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.2, y + 10, { steps: 4 });
    await page.mouse.up();
    await expect.poll(() => idsIn(queue)).toEqual(['late']);
    await expect.poll(() => focusedId(page)).toBe('late');
  });
});
