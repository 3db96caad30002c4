import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startFeed } from '../main/features/audience/support.ts';
import { noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { idsIn } from './console.ts';

describe.skipIf(noBrowser)('the viewer feed’s page', () => {
  it('leads a viewer’s next slate with the topic that they liked, repeats no post, and tells of new ones', async () => {
    const { feedPage, call, matchId, approved } = await startFeed();
    const page = await openPage(`${feedPage}&size=3`);
    await expect.poll(() => idsIn(page)).toHaveLength(3);
    const slate = await idsIn(page);
    const [first, , liked] = slate;
    expect(liked[0]).not.toBe(first[0]);
    expect(await seriousFindings(page)).toEqual([]);

    await page.getByRole('button', { name: 'Like' }).last().click();
    await page.getByRole('button', { name: 'Liked' }).waitFor();
    await page.getByRole('button', { name: 'Next posts' }).click();
    await expect.poll(async () => (await idsIn(page))[0][0]).toBe(liked[0]);
    const next = await idsIn(page);
    expect(next.filter((id) => slate.includes(id))).toEqual([]);

    await page.getByRole('button', { name: 'Next posts' }).click();
    await page.getByText('You are up to date.').waitFor();
    expect([...slate, ...next, ...(await idsIn(page))].toSorted()).toEqual(approved.toSorted());
    const [{ post, version }] = (await call('queue', { matchId })).cards.filter(({ decision }) => !decision);
    await call('desk/approve', { matchId, postId: post.id, version });
    await page.getByRole('button', { name: 'Next posts (1 new)' }).click();
    await expect.poll(() => idsIn(page)).toEqual([post.id]);

    await page.reload();
    await expect.poll(() => idsIn(page)).toHaveLength(3);
    expect(await idsIn(page)).not.toContain(liked);
    expect((await call('audience/viewers', { audience: matchId })).viewers).toHaveLength(1);
  });

  it('works in another site’s frame, and empties on a delete, a panic or the loss of the desk', async () => {
    const { feedPage, call, services, close } = await startFeed(1);
    const site = createServer((_request, response) =>
      response.setHeader('Content-Type', 'text/html').end(`<iframe title="Fans" src="${feedPage}"></iframe>`),
    );
    onTestFinished(() => void site.close());
    await once(site.listen(0, '127.0.0.1'), 'listening');
    const frame = (await openPage(`http://127.0.0.1:${site.address().port}`)).frameLocator('iframe');
    const shown = () => expect.poll(() => idsIn(frame));
    await shown().toHaveLength(3);

    const [deleted, ...rest] = await idsIn(frame);
    services.posts.erase([deleted]);
    await shown().toEqual(rest);
    await call('desk/panic', {});
    await shown().toEqual([]);
    await call('desk/resume', {});
    await shown().toHaveLength(2);
    await close();
    await shown().toEqual([]);
  });
});
