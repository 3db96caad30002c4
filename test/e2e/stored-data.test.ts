import { describe, expect, it, onTestFinished } from 'vitest';
import { coreClient } from '../../src/main/hosts/http/core-client.ts';
import { serveAcrossRestores } from '../../src/main/hosts/serve.ts';
import { noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { homeWithoutDemo, importPosts } from '../support/core.ts';
import { airablePosts } from '../support/posts.ts';

describe.skipIf(noBrowser)('stored data in a browser', () => {
  it('says what a deletion takes, undoes it, asks before keeping less, and restores any backup', async () => {
    const { access, close } = await serveAcrossRestores(homeWithoutDemo(), { port: 0, tell: () => {} });
    onTestFinished(close);
    const call = coreClient(access);
    const matchId = await importPosts({ call }, airablePosts());
    const [{ post, version }] = (await call('queue', { matchId })).cards;
    await call('desk/approve', { matchId, postId: post.id, version });
    await call('sources/start', { source: 'feed', matchId });
    const page = await openPage(access.consoleUrl());
    const dialog = page.getByRole('dialog');
    const goTo = (name) => page.getByRole('navigation').getByRole('button', { name }).click();
    const deleteButton = page.getByRole('button', { name: /^Delete Arsenal/ });

    await goTo('Matches');
    await deleteButton.click();
    await dialog.getByText('1 approval').waitFor();
    await dialog.getByText('This stops the sources that follow it: Own feed.').waitFor();
    await dialog.getByRole('button', { name: 'Delete', exact: true }).click();
    await page.getByRole('list', { name: 'Matches' }).getByRole('button', { name: 'Undo' }).click();
    await deleteButton.waitFor();

    await goTo('Settings');
    await page.getByRole('combobox', { name: 'Keep matches' }).selectOption('7');
    await dialog.getByText('None is that old yet.').waitFor();
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    expect((await call('settings', {})).keepDays).toBeNull();

    await call('backups/create', {});
    await call('matches/delete', { matchId });
    await call('backups/create', {});
    const backups = page.getByRole('list', { name: 'Backups' }).getByRole('button');
    await expect.poll(() => backups.count()).toBe(2);
    expect(await seriousFindings(page)).toEqual([]);
    await backups.last().click();
    await Promise.all([page.waitForEvent('load'), dialog.getByRole('button', { name: 'Restore' }).click()]);
    await goTo('Matches');
    await deleteButton.waitFor();
    expect((await call('backups', {})).backups).toHaveLength(3);
  });
});
