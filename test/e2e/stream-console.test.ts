import { describe, expect, it } from 'vitest';
import { LAPTOP, noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { startDemo } from '../support/core.ts';
import { withoutEncoder } from '../support/desk.ts';
import { startSources, tweet } from '../support/sources.ts';
import { X_TOKEN } from '../support/x-server.ts';
import { queueOf } from './console.ts';

const goTo = (page, name) => page.getByRole('navigation').getByText(name).click();
const button = (within, name) => within.getByRole('button', { name, exact: true });

describe.skipIf(noBrowser)('the console', () => {
  it('connects X, shows its health and cost in the header, and says what to do at the cap', async () => {
    const { access, x, call } = await startSources();
    await call('sources/key', { source: 'x', key: null });
    const page = await openPage(access.consoleUrl());
    await goTo(page, 'Sources');
    const section = page.getByRole('region', { name: 'X', exact: true });
    await button(section, 'Turn on').click();
    await section.getByText('Enter your X bearer token').waitFor();
    await section.getByLabel('Bearer token').fill(X_TOKEN);
    await page.keyboard.press('Enter');
    await expect.poll(x.isStreaming).toBe(true);
    expect(await section.getByLabel('Bearer token').inputValue()).toBe('');

    for (let id = 1; id <= 40; id++) x.publish(tweet(id));
    await section.getByText('$0.60').waitFor();
    const strip = page.getByRole('banner').getByRole('button', { name: /^Sources/ });
    await expect.poll(() => strip.textContent()).toMatch(/X [\d.]+\/s · \d+s/);
    await section.getByLabel('Monthly cap').fill('0.6');
    await page.keyboard.press('Enter');
    await section.getByText('The stream has stopped at the spend cap').waitFor();
    await expect.poll(() => strip.textContent()).toMatch(/X stopped.*\$0\.60 of \$0\.60/);
    expect(await seriousFindings(page)).toEqual([]);
  });

  it("keeps Panic on a laptop's screen with every source on and in trouble", async () => {
    const { access, call, matchId, turnOn, x, bluesky, matchData } = await startSources();
    await call('settings/update', { openMatchId: matchId });
    for (const source of ['x', 'bluesky', 'matchData', 'feed']) await turnOn(source);
    for (const server of [x, bluesky, matchData]) server.refuse();
    const page = await openPage(access.consoleUrl());
    await expect.poll(() => page.getByRole('banner').textContent()).toMatch(/(retrying.*){3}/);
    const panic = await page.getByRole('banner').getByRole('button', { name: /panic/i }).boundingBox();
    expect(panic.x + panic.width).toBeLessThanOrEqual(LAPTOP.width);
  });

  it('follows a fixture from football-data.org', async () => {
    const { access, untilState } = await startSources();
    const page = await openPage(access.consoleUrl());
    await goTo(page, 'Sources');
    await button(page, 'Fixtures…').click();
    await button(page, 'List fixtures').click();
    await page.getByRole('checkbox', { name: /Arsenal v Newcastle United/ }).check();
    await button(page, 'Create and follow').click();
    await untilState('matchData', 'live');
    await expect.poll(() => page.getByRole('banner').textContent()).toContain('Match data');
  });

  it('replays the demo match with one click, and follows it through a jump, a seek back and its end', async () => {
    withoutEncoder();
    const { access } = await startDemo();
    const page = await openPage(access.consoleUrl());
    const scoreboard = () => page.locator('.scoreboard b').textContent();
    await goTo(page, 'Matches');
    await page.getByRole('button', { name: /^Replay Arsenal/ }).click();
    const bar = page.getByRole('region', { name: 'Replay' });
    await queueOf(page).waitFor();
    await button(bar, 'Pause').click();
    expect(await scoreboard()).toMatch(/0.0/);

    await bar.getByLabel('Jump to a moment').selectOption({ label: "66' Goal" });
    await expect.poll(scoreboard).toMatch(/1.0/);
    await queueOf(page).getByRole('article').first().waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    await bar.getByLabel('Position').press('Home');
    await expect.poll(scoreboard).toMatch(/0.0/);
    await button(bar, 'End replay').click();
    await expect.poll(scoreboard).toMatch(/2.0/);
  });
});
