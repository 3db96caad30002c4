import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { post } from '../support/core.ts';
import { PICTURES, cleanPosts, openDesk, startPictureServer } from '../support/desk.ts';
import { tempFile } from '../support/files.ts';
import { startSources, tweet } from '../support/sources.ts';
import { focusedId, idsIn, queueOf } from './console.ts';

async function openConsole(posts, options) {
  const desk = await openDesk(posts, options);
  await desk.call('settings/update', { openMatchId: desk.matchId });
  const page = await openPage(desk.access.consoleUrl());
  await page.getByRole('region', { name: 'Preview' }).waitFor();
  return { desk, page, press: (key) => page.keyboard.press(key) };
}

/** Puts the cursor on the top card, and returns its id. */
async function chooseTop(page) {
  await queueOf(page).getByRole('article').first().waitFor();
  await page.keyboard.press('j');
  await expect.poll(() => focusedId(page)).toBeDefined();
  return focusedId(page);
}

const previewOf = (page) => page.getByRole('region', { name: 'Preview' });
const whenReady = (page) => page.locator('.take[data-ready=true]').waitFor();

describe.skipIf(noBrowser)('the desk’s air side, in a browser', () => {
  test('rule 1: the list never moves under the editor’s hand, so a key acts on the card that they chose', async () => {
    const { desk, page, press } = await openConsole();
    await queueOf(page).getByRole('article').first().waitFor();
    await press('a');
    await page.getByText('Choose a post first.').waitFor();
    const chosen = await chooseTop(page);
    const order = await idsIn(queueOf(page));
    await desk.receive([post(9, 'Arsenal lead Newcastle at the break', { author: { handle: 'big', followers: 9e6 } })]);
    await queueOf(page).getByRole('button', { name: /1 new/ }).waitFor();
    await press('a');
    await expect.poll(desk.rundown).toEqual([chosen]);
    await press('r');
    await expect.poll(() => desk.queue({ view: 'rejected' })).toEqual([chosen]);
    expect([await idsIn(queueOf(page)), await desk.rundown()]).toEqual([order, []]);
    await press('u');
    await expect.poll(() => desk.queue({ view: 'rejected' })).toEqual([]);
  });

  test('rule 5: the preview uses the on-air renderer, and shows missing glyphs before the take', async () => {
    const text = `${'Arsenal were the better side against Newcastle all afternoon. '.repeat(3)}勝`;
    const { desk, page, press } = await openConsole([post(1, text)]);
    await desk.approve('1');
    await previewOf(page).getByText('No bundled font has 勝').waitFor();
    await whenReady(page);
    const layoutOf = (graphic) =>
      graphic.locator('.block').evaluate((block) => [block.innerHTML, block.offsetWidth, block.offsetHeight]);
    const previewed = await layoutOf(previewOf(page));
    await page.waitForTimeout(1000);
    await press('F12');
    const overlay = await openPage(desk.outputUrl('overlay'), { width: 1920, height: 1080 });
    expect(await layoutOf(overlay)).toEqual(previewed);
  });

  test('rule 5: an overflow that only the renderer can see stops the take', async () => {
    const { desk, page } = await openConsole([post(1, `Arsenal ${'ش '.repeat(190)}`)]);
    await desk.release('1').catch(() => {});
    await desk.approve('1');
    await previewOf(page).getByText('It overflows this template.').waitFor();
    await expect(desk.take()).rejects.toThrow('overflows');
  });

  test('a held post is released and approved by keyboard, and its picture airs once it is switched on', async () => {
    const server = await startPictureServer();
    const media = [{ kind: 'photo', url: server.url('a') }];
    const { desk, page, press } = await openConsole([post(1, 'My sourdough has finally risen', { media })]);
    await desk.call('air-settings/update', { pictureHosts: [server.host] });
    await press('h');
    await expect.poll(() => focusedId(page)).toBe('1');
    await press('l');
    await press('a');
    await previewOf(page).locator('.picture-switch button:enabled').waitFor();
    expect(await previewOf(page).locator('.picture').count()).toBe(0);
    await press('o');
    await previewOf(page).locator('.picture img').waitFor();
    await whenReady(page);
    await press('F12');
    await expect.poll(async () => (await desk.frame()).graphic?.pictureId).toBeDefined();
  });

  test('rules 21, 24 and 26: the header shows the mode, the outputs and what another desk has done', async () => {
    const { desk, page } = await openConsole(cleanPosts(), { mode: 'rehearsal' });
    const mode = () => expect.poll(() => page.getByLabel('Mode', { exact: true }).textContent());
    await mode().toBe('Rehearsal');
    await page.getByRole('button', { name: 'Go live' }).click();
    await mode().toBe('Live');
    await desk.air('1');
    await mode().toBe('On air');
    await fetch(desk.outputUrl('seen/overlay'));
    await page.getByRole('button', { name: /1 of 1 down \d+s/ }).waitFor();
    await desk.revise('1', { text: 'Arsenal were lucky there' });
    await page.getByText(/Pulled from air.*has changed/).waitFor();
    await mode().toBe('Live');
  });

  test('rule 28: the header warns as the spend nears its cap', async () => {
    const desk = await startSources();
    await desk.call('sources/update', { xCapUsd: 1 });
    await desk.turnOn('x');
    const page = await openPage(desk.access.consoleUrl());
    for (let id = 1; id <= 54; id++) desk.x.publish(tweet(id));
    const warning = page.getByRole('banner').locator('[data-tone=warning]', { hasText: 'Sources' });
    await expect.poll(() => warning.textContent()).toMatch(/\$0\.81 of \$1/);
  });

  test('rule 4: panic works over a dialog', async () => {
    const { desk, page, press } = await openConsole();
    await desk.air('1');
    await press('?');
    await page.getByRole('dialog').getByText('Panic: empty every output').waitFor();
    await press('Shift+Escape');
    await expect.poll(() => desk.onAir()).toBeUndefined();
  });

  test('a key can be remapped, but not to one that has a meaning', async () => {
    const { desk, page, press } = await openConsole();
    await press('Alt+9');
    const take = page.getByRole('button', { name: /Take the preview/ });
    await take.click();
    await press('c');
    await page.getByText('C already means “Clear”.').waitFor();
    await take.click();
    await press('F2');
    await take.getByText('F2').waitFor();
    await page.reload();
    await desk.approve('1');
    await whenReady(page);
    await press('F12');
    await press('.');
    await page.getByText('No other post is waiting').waitFor();
    expect(await desk.onAir()).toBeUndefined();
    await page.waitForTimeout(1000);
    await press('F2');
    await expect.poll(() => desk.onAir()).toBe('1');
  });

  test('the station’s strap and logo reach the overlay, and the log can be searched and exported', async () => {
    const { desk, page, press } = await openConsole();
    await desk.air('1');
    await press('Alt+9');
    await page.getByLabel('Strap').fill('Your say');
    await press('Enter');
    await page.locator('[aria-label=Graphics] [type=file]').first().setInputFiles(tempFile('logo.png', PICTURES[0]));
    const overlay = await openPage(desk.outputUrl('overlay'));
    await overlay.locator('.logo img').waitFor();
    expect(await overlay.locator('.title').textContent()).toBe('Your say');

    await press('Alt+8');
    await page.getByLabel('Search the log').fill('saka take');
    await expect.poll(() => page.locator('.as-run tbody tr').count()).toBe(1);
    const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('Export CSV').click()]);
    expect(readFileSync(await file.path(), 'utf8')).toContain('"live","take","Console","1"');
  });

  test.each(['dark', 'light'])('axe finds nothing serious on the air side, in the %s theme', async (theme) => {
    const { desk, page, press } = await openConsole();
    await desk.call('settings/update', { theme });
    await desk.call('desk/block', { matchId: desk.matchId, postId: '4' });
    await desk.air('1');
    await desk.approve('2');
    await desk.approve('3');
    await chooseTop(page);
    await whenReady(page);
    await page.getByTitle('The health of the outputs').click();
    const findings = await seriousFindings(page);
    await press('Escape');
    await desk.call('desk/hold', {});
    await desk.call('desk/mode', { mode: 'rehearsal' });
    for (const [key, landmark] of [
      ['Alt+8', '.as-run'],
      ['Alt+9', '.key-settings'],
    ]) {
      await press(key);
      await page.locator(landmark).waitFor();
      findings.push(...(await seriousFindings(page)));
    }
    expect(findings).toEqual([]);
  });
});
