import { describe, expect, it } from 'vitest';
import { noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { MATCH, post } from '../support/core.ts';
import { openDesk, passSeconds, stopClock } from '../support/desk.ts';
import { launchApp, noElectron } from '../support/electron.ts';
import { queueOf } from './console.ts';

async function openConsoleOn(desk, more = '') {
  await desk.call('settings/update', { openMatchId: desk.matchId });
  const page = await openPage(desk.access.consoleUrl() + more);
  await queueOf(page).getByRole('article').first().waitFor();
  return page;
}

describe.skipIf(noBrowser)('a new editor', () => {
  it("is offered today's match for a source, while an old one is on the desk", async () => {
    const desk = await openDesk();
    const today = await desk.call('matches/create', { match: { ...MATCH, kickoff: new Date().toISOString() } });
    const page = await openConsoleOn(desk);
    await page.keyboard.press('Alt+3');
    expect(await page.getByRole('region', { name: 'Bluesky' }).getByLabel('Match').inputValue()).toBe(String(today.id));
  });

  it('names a second desk, and the as-run log says who approved', async () => {
    const desk = await openDesk();
    const page = await openConsoleOn(desk);
    await page.keyboard.press('Alt+9');
    await page.getByLabel('Who will use it').fill('Zoë & Łukasz');
    await page.goto(await page.getByLabel(/^Address at/).inputValue());
    await queueOf(page).getByRole('article').first().click();
    await page.keyboard.press('a');
    await expect.poll(async () => (await desk.log()).at(-1).by).toBe('Zoë & Łukasz (127.0.0.1)');
  });

  it('sees the match clock run while no post comes', async () => {
    stopClock(12.5);
    const page = await openConsoleOn(await openDesk());
    const clock = () => page.locator('.scoreboard-clock').textContent();
    await expect.poll(clock).toBe("13'");
    passSeconds(120);
    await expect.poll(clock).toBe("15'");
  });

  it('can read the whole of a problem, and is not left on rejected posts by a goal', async () => {
    const desk = await openDesk();
    await desk.call('moments/mark', { matchId: desk.matchId, at: post(0).createdAt });
    const page = await openConsoleOn(desk);
    desk.services.background.report('Scoring', 'the disk is full');
    await page.getByRole('button', { name: /^Problem/ }).click();
    expect(await page.locator(':popover-open').textContent()).toBe('Scoring: the disk is full');
    expect(await seriousFindings(page)).toEqual([]);
    for (const key of ['Escape', '2', 'x']) await page.keyboard.press(key);
    await queueOf(page, 'Moment').getByText('Nothing has been rejected').waitFor();
    await page.keyboard.press('g');
    await queueOf(page, 'Moment').getByRole('tab', { name: 'Best', selected: true }).waitFor();
  });

  it("reads a card's emoji in the font that will air them", async () => {
    const page = await openConsoleOn(await openDesk([post(1, 'Come on Arsenal ⚪❤🔴')]));
    const session = await page.context().newCDPSession(page);
    for (const domain of ['DOM', 'CSS']) await session.send(`${domain}.enable`);
    async function bundledEmoji() {
      const { root } = await session.send('DOM.getDocument');
      const { nodeId } = await session.send('DOM.querySelector', { nodeId: root.nodeId, selector: '.post-text' });
      const { fonts } = await session.send('CSS.getPlatformFontsForNode', { nodeId });
      const emoji = fonts.filter(({ familyName, isCustomFont }) => isCustomFont && familyName.includes('Emoji'));
      return emoji.reduce((sum, { glyphCount }) => sum + glyphCount, 0);
    }
    await expect.poll(bundledEmoji).toBe(3);
  });
});

it.skipIf(noElectron)('the app restores a backup from its menu, but not while the desk is live', async () => {
  const desk = await openDesk();
  await desk.approve('1');
  const { path } = await desk.call('backups/create', {});
  await desk.approve('2');
  await desk.close();

  const { app, page } = await launchApp(desk.home);
  await app.evaluate(({ app: own, dialog }, backup) => {
    globalThis.said = [];
    dialog.showOpenDialog = async () => ({ filePaths: [backup] });
    dialog.showMessageBox = async ({ message }) => (globalThis.said.push(message), { response: 1 });
    own.relaunch = () => {};
  }, path);
  const choose = () => app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('restore').click());
  await choose();
  await expect.poll(() => app.evaluate(() => globalThis.said)).toEqual(['The desk is live']);
  await page.getByRole('button', { name: 'End', exact: true }).click();
  await page.getByRole('button', { name: 'Go live' }).waitFor();
  await Promise.all([app.waitForEvent('close'), choose().catch(() => {})]);
  expect(await (await desk.restart()).rundown()).toEqual(['1']);
});
