import { expect, test } from 'vitest';
import { SUBJECTS, postsOn } from '../main/features/audience/support.ts';
import { noBrowser, seriousFindings } from '../support/browser.ts';
import { focusedId, idsIn, openConsole, queueOf } from './console.ts';

const posts = SUBJECTS.flatMap((_, subject) => postsOn(subject, 30));

test.skipIf(noBrowser)(
  'an editor prepares half-time, plays it as a carousel and watches an author, by keys',
  async () => {
    const { core, page } = await openConsole(posts);
    const press = (key) => page.keyboard.press(key);
    const desk = () => core.call('desk', {});
    const dialog = page.getByRole('dialog');
    const bar = page.getByRole('region', { name: 'Segments' });
    const submit = async (name) => {
      await dialog.getByRole('button', { name }).click({ trial: true });
      expect(await seriousFindings(page)).toEqual([]);
      await dialog.getByRole('button', { name }).click();
      await dialog.waitFor({ state: 'detached' });
    };
    await page.getByText('Approved posts wait here').waitFor();
    expect(await bar.count()).toBe(0);

    await press('Shift+S');
    await dialog.getByRole('button', { name: 'Half-time' }).click();
    await dialog.getByRole('button', { name: 'Remove Half-time' }).waitFor();
    await press('Escape');
    await dialog.waitFor({ state: 'detached' });
    await press('d');
    await page.getByText('now approves for Half-time').waitFor();
    await press('j');
    await expect.poll(() => focusedId(page)).toBeDefined();
    const postId = await focusedId(page);
    await press('a');
    await page.getByRole('region', { name: 'Rundown' }).getByRole('listitem').waitFor();
    await press('q');
    await dialog.getByLabel('Length in seconds').fill('30');
    await submit(/^Approve \d/);
    const { rundown, otherItems, preview } = await desk();
    expect([rundown, preview, otherItems[0].graphic.post.id]).toEqual([[], undefined, postId]);

    await press('Shift+D');
    await bar.getByRole('button', { name: 'Half-time Current' }).waitFor();
    await press('Shift+P');
    await submit('Put in preview');
    await page.getByRole('region', { name: 'Preview' }).getByText(`${otherItems.length} posts`).waitFor();
    await page.locator('.take[data-ready=true]').waitFor();
    await press('F12');
    await page.getByRole('region', { name: 'On air' }).getByText(`of ${otherItems.length}`).waitFor();
    await press('Shift+Escape');
    await expect.poll(async () => (await desk()).onAir).toBeUndefined();

    await queueOf(page).locator(`[data-post-id="${postId}"]`).focus();
    await press('Shift+W');
    await dialog.getByLabel('Handles').press('Enter');
    await dialog.getByRole('region', { name: 'Pundits' }).waitFor();
    await press('Escape');
    await dialog.waitFor({ state: 'detached' });
    await press('w');
    const { handle } = posts.find(({ id }) => id === postId).author;
    const theirs = posts.filter(({ author }) => author.handle === handle).map(({ id }) => id);
    await expect.poll(async () => (await idsIn(queueOf(page))).toSorted()).toEqual(theirs.toSorted());
    expect(await seriousFindings(page)).toEqual([]);
  },
);
