import { expect, test } from 'vitest';
import { noBrowser, seriousFindings } from '../support/browser.ts';
import { atMinute, post } from '../support/core.ts';
import { jsonLines, tempFile } from '../support/files.ts';
import { airablePosts } from '../support/posts.ts';
import { chooseFiles, openConsole } from './console.ts';

const fileOf = (name, posts) => tempFile(name, jsonLines(posts));

test.skipIf(noBrowser)(
  'a wrong file is questioned, listed and taken back, as are posts in no match and a log',
  async () => {
    const { page } = await openConsole();
    const button = (name) => page.getByRole('button', { name, exact: true });
    const summary = page.getByRole('region', { name: 'Import', exact: true });
    const row = page.getByRole('listitem').filter({ has: button('Open Arsenal v Burnley') });
    await page.keyboard.press('Alt+1');
    await chooseFiles(page, fileOf('right.jsonl', airablePosts()));
    await page.getByLabel('Home team').fill('Arsenal');
    await page.getByLabel('Away team').fill('Burnley');
    await page.keyboard.press('Enter');
    await summary.getByText('Arsenal v Burnley gained 8 posts.').waitFor();
    await row.getByText('a guess').waitFor();

    const wrong = Array.from({ length: 25 }, (_, n) => post(500 + n, `West Ham are all over Chelsea, chance ${n}`));
    await row.locator('input[type=file]').setInputFiles(fileOf('wrong.jsonl', wrong));
    await page.getByRole('dialog').getByText('wrong.jsonl is mostly about other teams').waitFor();
    await row.getByText('8 posts').waitFor();
    await button('Import anyway').click();
    await summary.getByText('gained 25 posts').waitFor();

    await button('Imports of Arsenal v Burnley').click();
    await button('Remove right.jsonl').waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    await button('Remove wrong.jsonl').click();
    await button('Remove').click();
    await expect
      .poll(() => page.getByRole('list', { name: 'Imports' }).innerText())
      .toMatch(/^right\.jsonl.*8 posts\s*$/s);
    await summary.waitFor({ state: 'detached' });
    await page.keyboard.press('Escape');

    await chooseFiles(page, fileOf('old.jsonl', [post(900, 'Arsenal last week', { createdAt: atMinute(-9000) })]));
    await page.getByLabel('These posts are about').selectOption('hours');
    await button('Import').click();
    await summary.getByText('In no match: 1 post.').waitFor();
    await button('Remove the posts in no match').click();
    await button('Remove').click();
    await page.getByRole('region', { name: 'Posts in no match' }).waitFor({ state: 'detached' });
    await summary.waitFor({ state: 'detached' });

    await button('Open Arsenal v Burnley').click();
    await page.getByRole('navigation').getByRole('button', { name: 'Audience' }).click();
    const log = page.getByRole('region', { name: 'Viewers’ log' });
    const rows = wrong.map(({ id }) => ({ user_id: id, topic: 'Saves', shown_at: atMinute(-9000) }));
    await log.locator('input[type=file]').setInputFiles(fileOf('log.jsonl', rows));
    await page.getByRole('dialog').getByText('log.jsonl is mostly from around').waitFor();
    await button('Import anyway').click();
    await log.getByText('Added 25 events').waitFor();
  },
);

test.skipIf(noBrowser)('a file that is ticked as dedicated is stored so', async () => {
  const { core, page, matchId } = await openConsole(airablePosts());
  await page.keyboard.press('Alt+1');
  await chooseFiles(page, fileOf('chat.jsonl', [post(950, 'Is the train to the airport running?')]));
  await page.getByLabel('These posts are about').selectOption(`${matchId}`);
  await page.getByLabel('Dedicated to this match').check();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByText('gained 1 post').waitFor();
  expect(core.services.posts.byId('950').post.dedicated).toBe(true);
});
