import { describe, expect, test } from 'vitest';
import { noBrowser, openPage, openTab, seriousFindings } from '../support/browser.ts';
import { post } from '../support/core.ts';
import { cleanPosts, openDesk } from '../support/desk.ts';
import { linkFor } from '../support/people.ts';
import { startProxy } from '../support/reverse-proxy.ts';
import { queueOf } from './console.ts';

const TABLET = { width: 768, height: 1024 };
const button = (page, name) => page.getByRole('button', { name, exact: true });
const screensOf = (page) => page.getByRole('navigation').getByRole('button').allInnerTexts();
const fitsWidth = (page) => page.evaluate(() => document.documentElement.scrollWidth <= innerWidth);

async function openMatch(posts = cleanPosts()) {
  const desk = await openDesk(posts);
  await desk.call('settings/update', { openMatchId: desk.matchId });
  return desk;
}

describe.skipIf(noBrowser)('a team', () => {
  test('a producer makes links, an editor refers, a reviewer clears, and an operator takes', async () => {
    const desk = await openMatch([post(5, 'Saka has just won my acca, Arsenal are flying')]);
    const producer = await openPage(desk.access.consoleUrl());
    const forbidden = [];
    producer.context().on('response', (response) => response.status() === 403 && forbidden.push(response.url()));
    await button(producer, 'Settings').click();
    expect((await screensOf(producer)).join()).not.toContain('Referred');
    await button(producer, 'New link').click();
    await producer.getByLabel('Person or panel').fill('Priya');
    await producer.keyboard.press('Enter');
    const address = await producer
      .getByRole('dialog')
      .getByLabel(/^Address at/)
      .inputValue();
    await producer.keyboard.press('Escape');
    const [reviewerLink, operatorLink] = [await linkFor(desk, 'reviewer', 'Ruth'), await linkFor(desk, 'operator')];

    const editor = await openTab(producer.context(), address);
    await queueOf(editor).waitFor();
    expect((await screensOf(editor)).join()).not.toMatch(/Sources|Lab|Audience/);
    expect(await editor.getByRole('button', { name: /^Take/ }).isDisabled()).toBe(true);
    expect(await editor.getByRole('slider', { name: 'Toxicity' }).isDisabled()).toBe(true);
    expect(await button(editor, 'End').count()).toBe(0);
    await editor.keyboard.press('F12');
    await editor.getByText('Only a producer or operator can do that. Your role is editor.').waitFor();
    await editor.keyboard.press('h');
    const card = queueOf(editor).getByRole('article');
    await card.click();
    expect(await card.getByRole('button', { name: /Release/ }).count()).toBe(0);
    await editor.keyboard.press('Shift+R');
    await editor.getByLabel('What should they check?').fill('Does this promote betting?');
    await editor.keyboard.press('Enter');
    await card.getByText('Referred').waitFor();

    const reviewer = await openTab(producer.context(), reviewerLink.urls[0]);
    await reviewer.setViewportSize(TABLET);
    await reviewer.getByText('Does this promote betting?').waitFor();
    expect([await fitsWidth(reviewer), await seriousFindings(reviewer)]).toEqual([true, []]);
    await reviewer.getByLabel(/^Your note/).fill('It names no bookmaker');
    await button(reviewer, 'Clear to air').click();
    await reviewer.getByText('Nothing is waiting').waitFor();
    await reviewer.close();

    await editor.getByRole('navigation').getByRole('button', { name: 'Referred' }).click();
    await button(editor, 'Approve').click();
    const operator = await openTab(producer.context(), operatorLink.urls[0]);
    await expect.poll(async () => (await operator.keyboard.press('F12'), desk.onAir())).toBe('5');
    expect((await desk.log()).slice(1).map(({ action, by }) => `${action} ${by}`)).toEqual([
      'refer Priya',
      'answer Ruth',
      'release Ruth',
      'approve Priya',
      'take The operator',
    ]);

    await button(producer, 'Revoke Priya').click();
    await button(producer, 'Revoke').click();
    await editor.getByText('This link has been revoked').waitFor();
    expect(forbidden).toEqual([]);
  });

  test('the presenter’s view shows each post whole, and drops one that is deleted, panicked or unconfirmed', async () => {
    const long = post(5, 'Arsenal moved the ball so well and Newcastle never stopped running. '.repeat(4).trim());
    const desk = await openMatch([...cleanPosts(), long]);
    const { token } = await linkFor(desk, 'presenter');
    const proxy = await startProxy(desk.access.localOrigin);
    await desk.approve('2');
    await desk.air('5');
    const page = await openPage(`${proxy.origin}/?token=${token}`, { width: 1024, height: 768 });
    const [onAir, next] = ['On air', 'Next'].map((name) => page.getByRole('region', { name }));
    await onAir.getByText('Fan 5', { exact: true }).waitFor();
    await next.getByText('Fan 2', { exact: true }).waitFor();
    const isWhole = () => onAir.locator('.script-words').evaluate((box) => box.scrollHeight <= box.clientHeight);
    await expect.poll(isWhole).toBe(true);
    expect([await page.getByRole('button').count(), await seriousFindings(page)]).toEqual([0, []]);

    proxy.isDown = true;
    await page.getByText('Out of touch with the desk').waitFor();
    expect(await page.getByText(/Fan \d/).count()).toBe(0);
    proxy.isDown = false;
    await next.getByText('Fan 2', { exact: true }).waitFor();

    desk.services.posts.erase(['2']);
    await next.getByText('Nothing is ready yet.').waitFor();
    await desk.call('desk/panic', {});
    await onAir.getByText('The desk has stopped.').waitFor();
    expect(await page.getByText(/Fan \d/).count()).toBe(0);
  });
});
