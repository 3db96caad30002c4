import { pathToFileURL } from 'node:url';
import { strFromU8, unzipSync } from 'fflate';
import sharp from 'sharp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connectAndServe } from '../../src/main/hosts/connect.ts';
import { noBrowser, openPage } from '../support/browser.ts';
import { deskOf, openDesk, passSeconds, stopClock } from '../support/desk.ts';
import { tempFile } from '../support/files.ts';
import { serve } from '../support/reverse-proxy.ts';

const SMALL = { width: 640, height: 360 };

/** The share of the picture that a mixer would see. */
async function coverOf(page) {
  const { channels } = await sharp(await page.screenshot({ omitBackground: true }))
    .ensureAlpha()
    .stats();
  return channels[3]?.mean / 255;
}

/** A lower third covers a little of the picture, and an error page or an opaque frame all of it. */
async function expectLowerThird(page) {
  await expect.poll(() => coverOf(page)).toBeGreaterThan(0.02);
  expect(await coverOf(page)).toBeLessThan(0.3);
}

const expectNothing = (page) => expect.poll(() => coverOf(page)).toBe(0);

describe.skipIf(noBrowser)('the files for playout, in a browser', () => {
  test('OBS’s page, opened before Touchline starts, shows nothing until a take, and never an error', async () => {
    stopClock();
    const first = await openDesk();
    const html = await (await fetch(first.outputUrl('touchline-obs.html'))).text();
    await first.close();
    const page = await openPage(pathToFileURL(tempFile('touchline-obs.html', html)).href, SMALL);
    await page.waitForEvent('frameattached');
    expect(await coverOf(page)).toBe(0);

    const core = await connectAndServe(first.home, { port: first.access.port, tell: () => {} });
    onTestFinished(core.close);
    const desk = deskOf({ ...core, services: core.core.services }, first.matchId);
    await desk.call('desk/mode', { mode: 'live' });
    await desk.air('1');
    await expectLowerThird(page);
    const { health } = await desk.call('outputs', {});
    expect(health).toMatchObject([{ name: 'Overlay OBS at 127.0.0.1', ok: true }]);

    const refused = page.waitForResponse((response) => response.url().includes('/overlay') && !response.ok());
    await desk.call('tokens/rotate', { which: 'output' });
    await refused;
    expect(await coverOf(page)).toBe(0);
  });

  test('the OGraf graphic shows the air only while it plays, and a delete or a panic reaches it', async () => {
    stopClock();
    const desk = await openDesk();
    const files = unzipSync(await (await fetch(desk.outputUrl('touchline-ograf.zip'))).bytes());
    const { main } = JSON.parse(strFromU8(files['touchline.ograf.json']));
    const renderer = await serve(({ url }, response) =>
      url === `/${main}`
        ? response.setHeader('Content-Type', 'text/javascript').end(files[main])
        : response.setHeader('Content-Type', 'text/html').end(`<body style="color-scheme: dark"><script type="module">
            import Graphic from './${main}';
            customElements.define('ograf-graphic', Graphic);
            window.graphic = document.body.appendChild(new Graphic());
          </script>`),
    );
    const page = await openPage(renderer, SMALL);
    const call = (method, params = {}) => page.evaluate(([name, given]) => graphic[name](given), [method, params]);
    await desk.air('1');
    expect(await call('load', { renderType: 'realtime' })).toEqual({ statusCode: 200 });
    expect(await coverOf(page)).toBe(0);

    expect(await call('playAction')).toEqual({ statusCode: 200, currentStep: 0 });
    await expectLowerThird(page);
    desk.services.posts.erase(['1']);
    await expectNothing(page);

    passSeconds(5);
    await desk.air('2');
    await expectLowerThird(page);
    expect(await call('playAction')).toEqual({ statusCode: 200, currentStep: undefined });
    expect(await coverOf(page)).toBe(0);

    await call('playAction', { goto: 0 });
    // An action may come before the last has resolved.
    await page.evaluate(() => Promise.all([graphic.stopAction({}), graphic.playAction({})]));
    await expectLowerThird(page);
    await desk.call('desk/panic', {});
    await expectNothing(page);
    await call('dispose');
    expect(await page.locator('iframe').count()).toBe(0);
  });
});

test('a file holds the output token alone, and only an address at which Touchline listens', async () => {
  const { access } = await openDesk([]);
  const get = (query) => fetch(`${access.localOrigin}/output/touchline-obs.html?token=${access.token}${query}`);
  const html = await (await get('')).text();
  expect([html.includes(access.outputToken), html.includes(access.token)]).toEqual([true, false]);
  expect((await get('&origin=elsewhere')).status).toBe(400);
});
