import { describe, expect, onTestFinished, test } from 'vitest';
import { connectAndServe } from '../../src/main/hosts/connect.ts';
import { noBrowser, openPage } from '../support/browser.ts';
import { importPosts, post, startCore } from '../support/core.ts';
import { focusedId, idsIn, openConsole, queueOf } from './console.ts';

const POSTS = [
  post('a', 'Arsenal have started brightly against Newcastle #ARSNEW'),
  post('b', 'Newcastle are defending deep and it is working #ARSNEW'),
  post('c', 'Lovely passing through the Arsenal midfield today #ARSNEW'),
];

describe.skipIf(noBrowser)('the queues', () => {
  test('the list never moves under the editor’s hand', async () => {
    const { core, page } = await openConsole(POSTS);
    const queue = queueOf(page);
    await page.keyboard.press('j');
    const before = await idsIn(queue);
    await expect.poll(() => focusedId(page)).toBe(before[0]);

    await importPosts(core, [post('d', 'What an atmosphere at the Emirates for Arsenal v Newcastle #ARSNEW')]);
    await queue.getByRole('button', { name: '1 new' }).waitFor();
    expect(await idsIn(queue)).toEqual(before);
    expect(await focusedId(page)).toBe(before[0]);

    await page.keyboard.press('n');
    await expect.poll(() => idsIn(queue)).toContain('d');

    await page.keyboard.press('Escape');
    await importPosts(core, [post('e', 'A corner to Newcastle, their first of the afternoon #ARSNEW')]);
    await expect.poll(() => idsIn(queue)).toContain('e');
  });

  test('another desk’s change waits and says so, and the editor’s own redraws at once', async () => {
    const { core, page } = await openConsole(POSTS);
    const queue = queueOf(page);
    await page.keyboard.press('j');
    await core.call('settings/update', { terms: { added: [{ term: 'brightly', tier: 1 }], allowed: [] } });
    await queue.locator('[data-post-id="a"]').getByText('Held: Swearing').waitFor();

    await page.keyboard.press('f');
    await page.keyboard.press('ArrowRight');
    await expect.poll(async () => (await idsIn(queue)).sort()).toEqual(['b', 'c']);
    await page.keyboard.press('ArrowRight');
    await expect.poll(async () => (await core.call('settings', {})).thresholds.toxicity).toBe(0.52);

    await page.keyboard.press('h');
    await expect.poll(() => idsIn(queue)).toEqual(['a']);
  });

  test('a deleted post keeps its place in a list held still, and its text goes', async () => {
    const { core, page } = await openConsole(POSTS);
    await page.keyboard.press('j');
    const card = queueOf(page).locator('[data-post-id="b"]');
    core.services.posts.erase(['b']);
    await card.getByText('Deleted').waitFor();
    await expect.poll(() => page.getByRole('main').innerText()).not.toContain('defending deep');
  });

  test('letters typed in the search are not commands, and Enter returns to the queue', async () => {
    const { core, page, matchId } = await openConsole(POSTS);
    await page.keyboard.press('/');
    await page.keyboard.type('midfield');
    await expect.poll(() => idsIn(queueOf(page))).toEqual(['c']);
    await page.keyboard.press('Enter');
    await expect.poll(() => focusedId(page)).toBe('c');
    expect((await core.call('moments', { matchId })).moments).toEqual([]);
  });

  test('near-duplicates open from their card, and Escape goes back to it', async () => {
    const text = 'Arsenal are all over Newcastle in this first half and the goal is coming';
    const { page } = await openConsole([post('x', text), post('y', `${text}!`), post('z', `${text} #ARSNEW`)]);
    await page.getByRole('button', { name: '+2 similar' }).click();
    await expect.poll(async () => (await idsIn(queueOf(page))).length).toBe(2);
    await page.keyboard.press('Escape');
    await page.getByRole('button', { name: '+2 similar' }).waitFor();
  });

  test('the keyboard walks past the first page, with only a screenful of cards in the page', async () => {
    const { page } = await openConsole();
    const position = () => page.evaluate(() => Number(document.activeElement.closest('li')?.ariaPosInSet));
    await expect.poll(async () => page.keyboard.press('j').then(position), { interval: 1 }).toBeGreaterThan(60);
    expect((await idsIn(queueOf(page))).length).toBeLessThan(20);
  });

  test('markup in a post or a name stays text, and no picture is fetched', async () => {
    const markup = '<img src=x onerror="document.title=1"><b>bold</b>';
    const author = { handle: 'fan', name: '<i>Fan</i>', avatarUrl: '/avatar.png' };
    const { page } = await openConsole([post('m', `Arsenal v Newcastle ${markup} #ARSNEW`, { author })]);
    const card = queueOf(page).getByRole('article');
    await page.getByRole('complementary', { name: 'Inspector' }).getByText(markup).waitFor();
    expect(await card.innerText()).toContain(markup);
    expect(await card.innerText()).toContain('<i>Fan</i>');
    expect(await page.getByRole('main').locator('img').count()).toBe(0);
  });

  test('a browser says when the core is gone, and catches up when it is back', async () => {
    const { core, page } = await openConsole(POSTS);
    const { port } = core.access;
    await core.close();
    await page.getByRole('alert').getByText('Core unreachable').waitFor();

    const restarted = await connectAndServe(core.home, { port, tell: () => {} });
    onTestFinished(() => restarted.close());
    await importPosts(restarted, [post('d', 'Arsenal win another corner against Newcastle #ARSNEW')]);
    await expect.poll(() => idsIn(queueOf(page))).toContain('d');
    expect(await page.getByText('Core unreachable').count()).toBe(0);
  });

  test('a wrong token gets the reason, and no desk', async () => {
    const { access } = await startCore();
    const page = await openPage(`${access.localOrigin}/?token=wrong`);
    await expect.poll(() => page.locator('body').innerText()).toMatch(/does not open the console/);
    expect(await page.getByRole('article').count()).toBe(0);
  });
});
