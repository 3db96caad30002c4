import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { noBrowser, openPage, openTab } from '../support/browser.ts';
import { openDesk } from '../support/desk.ts';

/** The network between a desk and the core. While it is down it loses what is sent, and closes nothing. */
async function startNetwork(port, { passesSockets = true } = {}) {
  const network = { isDown: false, port: 0 };
  const server = createServer((page) => {
    const core = connect(port, '127.0.0.1');
    let isLost = false;
    for (const [from, to] of [
      [page, core],
      [core, page],
    ]) {
      from.on('data', (data) => {
        if (!passesSockets && data.includes('Upgrade: websocket')) from.destroy();
        else if (!(isLost ||= network.isDown)) to.write(data);
      });
      from.on('error', () => {}).on('close', () => isLost || to.destroy());
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return Object.assign(network, { port: server.address().port });
}

const through = ({ port }, url) => Object.assign(new URL(url), { port }).href;

async function openOnAir() {
  const desk = await openDesk();
  await desk.call('settings/update', { openMatchId: desk.matchId });
  await desk.air('1');
  return desk;
}

describe.skipIf(noBrowser)('a desk’s link to the core', () => {
  test('with six overlays and two consoles in one browser, each is live and panic gets through', async () => {
    const desk = await openOnAir();
    const page = await openPage(desk.access.consoleUrl());
    const overlays = [];
    for (let count = 0; count < 6; count++) overlays.push(await openTab(page.context(), desk.outputUrl('overlay')));
    await openTab(page.context(), desk.access.consoleUrl());
    for (const overlay of overlays) await overlay.locator('.text').waitFor();
    await page.keyboard.press('Shift+Escape');
    await page.getByText('Panic confirmed').waitFor();
    for (const overlay of overlays) await expect.poll(() => overlay.locator('.text').count()).toBe(0);
  });

  test('out of touch, it says so, claims nothing, sends no take, and repeats panic until that is confirmed', async () => {
    const desk = await openOnAir();
    await desk.approve('2');
    const network = await startNetwork(desk.access.port);
    const page = await openPage(through(network, desk.access.consoleUrl()));
    const claims = page.locator('.tally, output').getByText('On air');
    await expect.poll(() => claims.count()).toBe(3);
    await page.locator('.take[data-ready=true]').waitFor();

    network.isDown = true;
    await page.getByRole('alert').getByText('Out of touch').waitFor();
    expect(await claims.count()).toBe(0);
    await page.keyboard.press('F12');
    await page.getByText('Not taken').waitFor();
    await page.keyboard.press('Shift+Escape');
    await page.getByText('Panic is not confirmed').waitFor();
    expect([await desk.onAir(), await page.getByText('Panic confirmed').count()]).toEqual(['1', 0]);

    network.isDown = false;
    await page.getByText('Panic confirmed').waitFor();
    expect([await desk.onAir(), await page.getByText('Panic is not confirmed').count()]).toEqual([undefined, 0]);
    await expect.poll(() => page.getByLabel('Mode', { exact: true }).textContent()).toBe('Live');
  });

  test('panic gets through while slow queries have all six of the browser’s connections', async () => {
    const desk = await openOnAir();
    const page = await openPage(desk.access.consoleUrl());
    await page.getByRole('region', { name: 'Preview' }).waitFor();
    await page.evaluate(() => {
      for (let count = 0; count < 8; count++)
        void fetch(`/v1/events${location.search}&n=${count}`).then((it) => it.text());
    });
    await page.keyboard.press('Shift+Escape');
    await page.getByText('Panic confirmed').waitFor();
    expect(await desk.onAir()).toBeUndefined();
  });

  test('a take that is held up on its way to the core airs nothing', async () => {
    const desk = await openOnAir();
    await desk.approve('2');
    const page = await openPage(desk.access.consoleUrl());
    await page.route('**/desk/take', (route) => setTimeout(() => route.continue(), 3100));
    await page.locator('.take[data-ready=true]').waitFor();
    await page.keyboard.press('F12');
    await page.getByText('over two seconds to reach the core').waitFor();
    expect(await desk.onAir()).toBe('1');
  });

  test('behind a proxy that passes no WebSocket, an overlay still follows the air', async () => {
    const desk = await openOnAir();
    const network = await startNetwork(desk.access.port, { passesSockets: false });
    const overlay = await openPage(through(network, desk.outputUrl('overlay')));
    expect(await overlay.locator('.text').textContent()).toContain('Saka');
  });
});
