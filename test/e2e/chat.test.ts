// Every message and author here is invented.
import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { LAPTOP, noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { deskOf } from '../support/desk.ts';
import { filesHolding, startSources } from '../support/sources.ts';
import { TWITCH_ADDRESS } from '../support/twitch-server.ts';
import { YOUTUBE_ADDRESS } from '../support/youtube-server.ts';

it.skipIf(noBrowser)(
  'a pasted address brings a chat to the overlay, which a Twitch delete or a YouTube ban clears',
  async () => {
    const sources = await startSources({ timing: { slowestChatPollMs: 500 } });
    const { twitch, youtube, matchId } = sources;
    const desk = deskOf(sources, matchId);
    await desk.call('desk/mode', { mode: 'live' });
    const overlay = await openPage(desk.outputUrl('overlay'), { width: 1920, height: 1080 });
    const page = await openPage(sources.access.consoleUrl());
    await page.getByRole('navigation').getByText('Sources').click();

    const chats = [
      [
        'Twitch',
        TWITCH_ADDRESS,
        twitch,
        'Brilliant save from Ramsdale, Arsenal have a proper goalkeeper',
        twitch.remove,
      ],
      [
        'YouTube',
        YOUTUBE_ADDRESS,
        youtube,
        'Newcastle have defended so well in this first half',
        () => youtube.ban('ana'),
      ],
    ];
    for (const [name, address, server, text, withdraw] of chats) {
      const section = page.getByRole('region', { name, exact: true });
      await section.getByLabel('Address of the stream').fill(address);
      await section.getByRole('button', { name: 'Turn on' }).click();
      await section.getByText('Live', { exact: true }).waitFor();
      const id = server.publish('ana', text);
      await expect.poll(desk.queue).toContain(id);
      // The desk refuses a take within a second of the last.
      await setTimeout(1000);
      await desk.air(id);
      await overlay.getByText(text).waitFor();
      expect(await overlay.locator('.network title').textContent()).toBe(name);

      withdraw(id);
      await expect.poll(() => overlay.locator('.graphic').count()).toBe(0);
      expect(filesHolding(sources.home, text)).toEqual([]);
    }
    expect(await seriousFindings(page)).toEqual([]);

    await desk.call('settings/update', { openMatchId: matchId });
    for (const source of ['x', 'bluesky', 'matchData', 'feed']) await sources.turnOn(source);
    await page.getByRole('banner').getByText('Own feed').waitFor();
    const panic = await page.getByRole('banner').getByRole('button', { name: /panic/i }).boundingBox();
    expect(panic.x + panic.width).toBeLessThanOrEqual(LAPTOP.width);
  },
);
