import { describe, expect, it } from 'vitest';
import { SUBJECTS, postsOn } from '../main/features/audience/support.ts';
import { noBrowser, seriousFindings } from '../support/browser.ts';
import { idsIn, openConsole, queueOf } from './console.ts';

const posts = SUBJECTS.flatMap((_, subject) => postsOn(subject, 30));

describe.skipIf(noBrowser)('the audience in the console', () => {
  it('filters the queue by topic, and approves a suggestion only when the editor does', async () => {
    const { core, page, matchId } = await openConsole(posts);
    const { topics } = await core.call('topics', { matchId });
    const refereeing = topics.find(({ words }) => SUBJECTS[1].includes(words[0]));
    await page.getByRole('combobox', { name: 'Topic' }).selectOption(String(refereeing.id));
    await expect.poll(async () => [...new Set((await idsIn(queueOf(page))).map((id) => id[0]))]).toEqual(['1']);

    await page.getByRole('button', { name: 'Suggest a rundown' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('checkbox').first().uncheck();
    const kept = await dialog.getByRole('checkbox', { checked: true }).count();
    expect([(await core.call('desk', {})).rundown, await seriousFindings(page)]).toEqual([[], []]);
    await dialog.getByRole('button', { name: `Approve ${kept} posts` }).click();
    await dialog.waitFor({ state: 'detached' });
    expect((await core.call('desk', {})).rundown).toHaveLength(kept);
  });

  it('explains how to get a log, and labels every panel of the simulation', async () => {
    const { page } = await openConsole(posts);
    await page.getByRole('navigation').getByRole('button', { name: 'Audience' }).click();
    await page.getByRole('figure', { name: 'Posts on each topic' }).locator('svg').waitFor();
    await page.getByText('This match has no log yet.').waitFor();
    expect(await seriousFindings(page)).toEqual([]);

    await page.getByRole('button', { name: 'Try a simulation' }).click();
    await page.getByRole('figure', { name: 'this viewer was shown' }).waitFor({ timeout: 100_000 });
    const panels = await page.getByRole('main').getByRole('region').allTextContents();
    expect(panels.map((text) => text.includes('Simulated'))).toEqual([true, true, true, true]);
    expect(await seriousFindings(page)).toEqual([]);
  });
});
