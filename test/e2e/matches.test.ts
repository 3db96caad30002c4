import { describe, expect, test } from 'vitest';
import { noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { MATCH, post, startCore } from '../support/core.ts';
import { withoutEncoder } from '../support/desk.ts';
import { jsonLines, tempFile } from '../support/files.ts';
import { chooseFiles, openConsole, queueOf } from './console.ts';

const POSTS = [post(1, 'Arsenal have started brightly against Newcastle'), post(2, 'Newcastle are defending deep')];

const realMatches = async (core) => (await core.call('matches', {})).matches.filter(({ kind }) => kind === 'real');

async function openEmptyConsole() {
  withoutEncoder();
  const core = await startCore();
  const page = await openPage(core.access.consoleUrl());
  await page.getByRole('button', { name: 'New match' }).first().waitFor();
  return { core, page };
}

describe.skipIf(noBrowser)('matches and their files', () => {
  test('a match is created from two names, edited and deleted', async () => {
    const { core, page } = await openEmptyConsole();
    await page.getByRole('button', { name: 'New match' }).first().click();
    await page.getByLabel('Home team').fill('Spurs');
    await page.getByLabel('Away team').fill('Tottenham');
    await page.getByLabel('Kick-off').fill('2024-08-17T15:00');
    await page.getByRole('button', { name: 'Create' }).click();
    await page.getByRole('alert').getByText('cannot play itself').waitFor();
    await page.getByLabel('Away team').fill('Man Utd');
    await page.keyboard.press('Enter');

    await page.getByRole('button', { name: 'Edit Tottenham Hotspur v Manchester United' }).click();
    await page.getByRole('group', { name: 'Home' }).getByLabel('Squad').fill('Son Heung-min,\nJames Maddison');
    await page.getByRole('button', { name: 'Save' }).click();
    await expect
      .poll(() => realMatches(core))
      .toMatchObject([
        { match: { kickoff: '2024-08-17T14:00:00.000Z', home: { squad: ['Son Heung-min', 'James Maddison'] } } },
      ]);

    await page.getByRole('button', { name: /^Delete Tottenham/ }).click();
    await page.getByRole('button', { name: 'Delete', exact: true }).click();
    await page.getByText(/^Tottenham.* will be deleted/).waitFor();
  });

  test('a season’s file offers its fixtures', async () => {
    const { core, page } = await openEmptyConsole();
    const matches = [
      ['Fulham FC', 'Everton FC'],
      ['Chelsea FC', 'Burnley FC'],
    ].map(([team1, team2]) => ({ team1, team2, date: '2024-08-17' }));
    await chooseFiles(page, tempFile('season.json', JSON.stringify({ matches })));
    await page.getByLabel('Find among 2 fixtures').fill('burnley');
    await page.getByRole('checkbox').check();
    await page.getByRole('button', { name: 'Create' }).click();
    await expect.poll(() => realMatches(core)).toMatchObject([{ match: { home: { name: 'Chelsea' } } }]);
  });

  test('posts dropped with their match file need no questions, and a damaged record is reported', async () => {
    const { core, page } = await openEmptyConsole();
    const files = { 'match.json': JSON.stringify(MATCH), 'posts.jsonl': `${jsonLines(POSTS)}{"id": "3", "te\n` };
    const dataTransfer = await page.evaluateHandle((contents) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(contents)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    const summary = page.getByRole('region', { name: 'Import', exact: true });
    await summary.getByText(/^Skipped .*posts\.jsonl/).waitFor();
    expect(await summary.innerText()).toMatch(/New\s+2\s+Known\s+0\s+Skipped\s+1/);
    expect(await realMatches(core)).toMatchObject([{ posts: 2 }]);
  });

  test('a file that cannot be read gets its reason, and makes no match', async () => {
    const { core, page } = await openEmptyConsole();
    await chooseFiles(page, tempFile('match.json', JSON.stringify(MATCH)), tempFile('empty.jsonl', ''));
    await page.getByRole('alert').getByText('empty.jsonl').waitFor();
    expect(await realMatches(core)).toEqual([]);
  });

  test('a refused match is asked for again, with the answers kept', async () => {
    const { core, page } = await openEmptyConsole();
    await chooseFiles(page, tempFile('posts.jsonl', jsonLines(POSTS)));
    await page.getByLabel('Home team').fill('Fulham');
    await page.getByLabel('Away team').fill('Fulham');
    await page.keyboard.press('Enter');
    await page.getByRole('alert').getByText('cannot play itself').waitFor();
    await page.getByLabel('Away team').fill('Everton');
    await page.keyboard.press('Enter');
    await expect.poll(() => realMatches(core)).toMatchObject([{ posts: 2, match: { home: { name: 'Fulham' } } }]);
  });

  test('a table is imported with the user’s columns, time zone and date order', async () => {
    const { core, page, matchId } = await openConsole(POSTS);
    await chooseFiles(
      page,
      tempFile('table.csv', 'id,text,date,claps\n77,Arsenal look sharp against Newcastle,01/11/2021 13:40,12\n'),
    );
    await page.getByLabel('These posts are about').selectOption(String(matchId));
    await page.getByLabel('Read claps as').selectOption('Likes');
    await page.getByLabel('Time zone').selectOption('Europe/Paris');
    await page.getByLabel('Date order').selectOption('day-first');
    await page.getByRole('cell', { name: '2021-11-01 12:40:00' }).waitFor();
    expect(await seriousFindings(page)).toEqual([]);
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await page.getByRole('button', { name: 'Open on the desk' }).waitFor();
    expect((await core.call('inspect', { matchId, postId: '77' })).post).toMatchObject({
      likes: 12,
      createdAt: '2021-11-01T12:40:00.000Z',
    });
  });

  test('terms added in Settings and on the desk reach the filters', async () => {
    const { core, page, matchId } = await openConsole([...POSTS, post(3, 'The Wobblers are on top here')]);
    await page.getByLabel('Add a term').fill('Wobblers');
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Remove Wobblers' }).waitFor();
    await expect.poll(async () => (await core.call('inspect', { matchId, postId: '3' })).held).toEqual([]);

    await page.keyboard.press('Alt+9');
    await page.getByLabel('Hold a word or phrase').fill('dimly, brightly');
    await page.keyboard.press('Enter');
    const added = page.getByRole('list', { name: 'Added terms' }).getByRole('listitem');
    await expect.poll(() => added.allTextContents()).toEqual(['dimlyall hours', 'brightlyall hours']);
    await page.getByLabel('Allow a word or name').fill('pikey');
    await page.keyboard.press('Enter');
    await page.getByText('is listed as a slur').waitFor();
    await page.getByRole('list', { name: 'Allowed terms' }).waitFor({ state: 'detached' });
    await page.keyboard.press('Alt+2');
    await queueOf(page).getByRole('tab', { name: 'Held' }).click();
    await expect.poll(() => queueOf(page).innerText()).toMatch(/started brightly.*Held: Swearing/s);
  });
});
