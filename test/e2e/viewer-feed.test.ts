import { describe, expect, it } from 'vitest';
import { startFeed } from '../main/features/audience/support.ts';
import { noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { serve, startProxy } from '../support/reverse-proxy.ts';
import { idsIn } from './console.ts';

/** The station's site gives the feed a path of its own, and passes nothing else. */
async function throughProxy(feedPage) {
  const { origin, search } = new URL(feedPage);
  return `${(await startProxy(`${origin}/feed`, '/fans/')).origin}/fans/page${search}`;
}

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

  it.each([
    ['directly', async (feedPage) => feedPage],
    ['behind a proxy that passes no WebSocket', throughProxy],
  ])('works in another site’s frame %s, and empties on a delete, a panic or the loss of the desk', async (_, reach) => {
    const { feedPage, call, services, close, matchId } = await startFeed(1);
    const html = `<iframe title="Fans" width="600" height="700" src="${await reach(feedPage)}"></iframe>`;
    const site = await serve((_request, response) => response.setHeader('Content-Type', 'text/html').end(html));
    const frame = (await openPage(site)).frameLocator('iframe');
    const shown = () => expect.poll(() => idsIn(frame));
    await shown().toHaveLength(3);
    await frame.getByRole('button', { name: 'Like' }).first().click();
    await expect.poll(async () => (await call('audience/viewers', { audience: matchId })).viewers).toHaveLength(1);
    await frame.getByRole('button', { name: 'Liked' }).waitFor();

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
