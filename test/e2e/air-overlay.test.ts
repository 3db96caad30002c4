import * as fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { fitObstacle } from '../../src/shared/air-fit.ts';
import { DEFAULT_AIR_SETTINGS } from '../../src/shared/contract/desk.ts';
import { startAmcpServer } from '../support/amcp-server.ts';
import { noBrowser, openPage } from '../support/browser.ts';
import { post } from '../support/core.ts';
import { cleanPosts, openDesk, stopClock } from '../support/desk.ts';

const HD = { width: 1920, height: 1080 };
const AWKWARD = 'Arsenal <b>win</b> <img src=x onerror=alert(1)> &amp; "so" \\ $1 ⚽🔥 يا له من هدف';

const shownOn = (page) =>
  expect.poll(() => page.locator('.graphic').evaluateAll((all) => all.map(({ dataset }) => dataset.postId)));

/** Calls the template as CasparCG does. */
const update = (page, frame) =>
  page.evaluate(
    (data) => (update(data), play()),
    JSON.stringify({ b64: Buffer.from(JSON.stringify(frame)).toString('base64') }),
  );

const frameOf = (graphic, take) => ({ graphic, take, cut: true, look: DEFAULT_AIR_SETTINGS, rehearsal: false });
const wordsOf = (text, fields) => ({
  id: 'p',
  name: 'Ana',
  handle: '@ana',
  time: '14:02 · 27 Nov 2021',
  minute: '',
  text,
  ...fields,
});

describe.skipIf(noBrowser)('the overlay, in a browser', () => {
  beforeEach(() => stopClock());

  test('rule 13: each template shows markup as text, with the name, handle, time and network’s logo', async () => {
    const desk = await openDesk([post(1, AWKWARD, { network: 'x' })]);
    const page = await openPage(desk.outputUrl('overlay'), HD);
    await desk.release('1').catch(() => {});
    for (const template of ['lower-third', 'card', 'ticker']) {
      await desk.approve('1', { preview: true });
      await desk.call('desk/template', { template });
      await desk.air('1');
      const graphic = page.locator(`.graphic.${template}`);
      expect(await graphic.locator('.text').textContent()).toBe(AWKWARD);
      expect(await graphic.locator('.byline').textContent()).toMatch(/^Fan 1@fan_1\d\d:\d\d · 2\d Nov 2021$/);
      expect([await graphic.locator('.network svg').count(), await graphic.locator('b, img').count()]).toEqual([1, 0]);
    }
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgba(0, 0, 0, 0)');
    const loaded = await page.evaluate(() =>
      [...document.fonts].flatMap((font) => (font.status === 'loaded' ? font.family : [])),
    );
    expect(loaded.join()).toMatch(/(?=.*Inter)(?=.*Emoji)(?=.*Arabic)/);
  });

  test('a page that is reloaded on air shows the post again, and reports in', async () => {
    const desk = await openDesk();
    const page = await openPage(desk.outputUrl('overlay', '&name=OBS'), HD);
    await desk.air('1');
    await page.reload();
    await shownOn(page).toEqual(['1']);
    await expect
      .poll(async () => (await desk.call('outputs', {})).health)
      .toMatchObject([{ name: 'Overlay OBS at 127.0.0.1', ok: true }]);
    await desk.call('desk/clear', {});
    await shownOn(page).toEqual([]);
  });

  test('rule 21: the rehearsal monitor says what it is', async () => {
    const desk = await openDesk(cleanPosts(), { mode: 'rehearsal' });
    const page = await openPage(desk.outputUrl('rehearsal'), HD);
    await desk.air('1');
    await shownOn(page).toEqual(['1']);
    expect(await page.getByText('Rehearsal').isVisible()).toBe(true);
  });

  test('rule 23: a graphic goes blank when its heartbeat stops, even with no connection lost', async () => {
    const page = await openPage((await openDesk([])).outputUrl('casparcg'), HD);
    const beat = () => update(page, frameOf({ template: 'card', post: wordsOf('Goal') }, 1));
    await expect.poll(() => beat().then(() => page.locator('.graphic').count())).toBe(1);
    await shownOn(page).toEqual([]);
  });

  test('rule 8: whatever the core accepts for a template fits it, inside the title-safe area', async () => {
    const page = await openPage((await openDesk([])).outputUrl('casparcg'), HD);
    const word = fc.oneof(
      fc.constantFrom(
        'a',
        'goal',
        'Martinelli',
        'WOW',
        'MMMMWWWW',
        '#ArsenalVersusNewcastle',
        '🔥🔥🔥',
        'هدف',
        'שער',
        'Гол',
        '\n',
      ),
      fc.stringMatching(/^[!-~]{1,14}$/),
    );
    const words = (maxLength) => fc.array(word, { minLength: 1, maxLength, size: 'max' }).map((all) => all.join(' '));
    const quoted = fc.option(fc.record({ text: words(20), name: words(2), handle: fc.constant('@q') }), {
      nil: undefined,
      freq: 2,
    });
    const graphics = fc
      .record({
        text: words(70),
        name: words(7),
        quoted,
        layout: fc.constantFrom('lower-third', 'card', 'picture', 'ticker'),
      })
      .map(({ text, layout, name, ...rest }) => ({
        ...(layout === 'picture' ? { template: 'card', pictureId: 'none' } : { template: layout }),
        post: wordsOf(text, { ...rest, name: name.replaceAll('\n', '') }),
      }))
      .filter((graphic) => !fitObstacle(graphic));
    for (const [take, graphic] of (await fc.sample(graphics, 40)).entries()) {
      await update(page, frameOf(undefined));
      const box = () =>
        update(page, frameOf(graphic, take)).then(() =>
          page.locator('.block').evaluateAll(([block]) => block?.getBoundingClientRect().toJSON()),
        );
      await expect.poll(box, { message: JSON.stringify(graphic) }).toBeDefined();
      const { left, top, right, bottom } = await box();
      expect(Math.min(left - 96, top - 54, 1824 - right, 1026 - bottom)).toBeGreaterThanOrEqual(0);
    }
  });

  test('CasparCG’s template draws a take, confirms it, and is gone after a panic', async () => {
    const desk = await openDesk([post(1, AWKWARD)]);
    const page = await openPage('about:blank', HD);
    const amcp = await startAmcpServer({
      load: (url) => page.goto(url),
      run: (script) => page.evaluate(script),
      unload: () => page.goto('about:blank'),
    });
    await desk.call('air-settings/update', amcp.settings);
    await expect
      .poll(async () => (await desk.call('outputs', {})).health)
      .toMatchObject([{ kind: 'casparcg', ok: true }]);
    await desk.release('1').catch(() => {});
    await desk.air('1');
    expect(await page.locator('.text').textContent()).toBe(AWKWARD);
    await desk.call('desk/panic', {});
    await shownOn(page).toEqual([]);
  });
});
