import sharp from 'sharp';
import { expect, test } from 'vitest';
import { noBrowser, openPage, seriousFindings } from '../support/browser.ts';
import { FOR_WILSON, POLL, fans, turningMatch, votes } from '../support/crowd.ts';
import { PICTURES, cleanPosts, openDesk } from '../support/desk.ts';

/** How many pixels are the white of the words, in the middle third of a picture. */
async function inkIn(png) {
  const { data } = await sharp(png).greyscale().raw().toBuffer({ resolveWithObject: true });
  return data.subarray(data.length / 3, (2 * data.length) / 3).filter((level) => level > 245).length;
}

test('an editor runs a poll, airs it under a sponsor, and saves graphics', { skip: noBrowser }, async () => {
  const desk = await openDesk([...cleanPosts().slice(1), ...votes(), ...turningMatch()]);
  await desk.call('settings/update', { openMatchId: desk.matchId });
  const sponsorLogo = `data:image/png;base64,${PICTURES[0].toString('base64')}`;
  await desk.call('air-settings/update', { sponsor: 'With <b>Acme', sponsorLogo });
  const overlay = await openPage(desk.outputUrl('overlay'));
  const page = await openPage(desk.access.consoleUrl());
  const button = (name) => page.getByRole('button', { name, exact: true });

  await button('Crowd').click();
  await page.getByRole('tab', { name: 'Polls' }).click();
  await button('New poll').click();
  await page.getByLabel('Question', { exact: true }).fill('Who has been <i>best?');
  await page.getByLabel('Answer 1', { exact: true }).fill('Saka');
  await page.getByLabel('Answer 2', { exact: true }).fill('Wilson');
  await page.getByLabel('Tags or words for answer 2').fill('#VoteWilson #Wilson');
  await page.getByLabel('Count posts since kick-off too').check();
  await button('Open the poll').click();
  await page.getByRole('button', { name: /^Preview/ }).click();
  await page.locator('.take[data-ready=true]').click();

  const totals = () => overlay.locator('.poll .total').allTextContents();
  await expect.poll(totals).toEqual(['75%', '25%']);
  expect(await overlay.locator('.heading, .state, .credit').allTextContents()).toEqual([
    'With <b>Acme',
    'Who has been <i>best?',
    'Live count',
  ]);
  expect(await overlay.locator('.sponsor img').count()).toBe(1);
  await desk.receive(fans(20, FOR_WILSON, { first: 500, minute: 30 }));
  await expect.poll(totals).toEqual(['50%', '50%']);
  expect(await overlay.locator('.entering, .leaving').count()).toBe(0);
  await button('Close the poll').click();
  await overlay.getByText('Final result').waitFor();
  expect(await seriousFindings(page)).toEqual([]);
  await page.keyboard.press('Shift+Escape');
  await expect.poll(totals).toEqual([]);

  async function save(opener, ratio) {
    await button(opener).click();
    await page.getByRole('radio', { name: ratio }).check();
    const [download] = await Promise.all([page.waitForEvent('download'), button('Save the PNG').click()]);
    const png = await download.path();
    const { width, height, format } = await sharp(png).metadata();
    expect(await inkIn(png), 'its words are drawn').toBeGreaterThan(500);
    return `${format} ${width}×${height}`;
  }
  expect(await save('Save as a picture', '1:1')).toBe('png 1080×1080');
  await page.getByRole('tab', { name: 'Mood' }).click();
  expect(await save('Save as a picture', '16:9')).toBe('png 1920×1080');
  await desk.approve('2');
  expect(await save('Save the preview as a picture', '9:16')).toBe('png 1080×1920');
});

test('a producer adds a player, follows a poll’s tags and releases its words', { skip: noBrowser }, async () => {
  const talk = ['What a tackle from', 'Lovely run by', 'Great header by'].map((praise, at) =>
    fans(1, `${praise} Tomiyasu for Arsenal against Newcastle #ARSNEW`, { first: 300 + at, minute: 1 + at }),
  );
  const desk = await openDesk([...talk.flat(), ...votes()]);
  const { call, matchId } = desk;
  await call('settings/update', { openMatchId: matchId });
  const question = 'Has the referee been bribed to fix this match?';
  const { id: pollId } = await call('crowd/open-poll', { ...POLL, question, matchId });
  const page = await openPage(desk.access.consoleUrl());
  const button = (name) => page.getByRole('button', { name, exact: true });
  const match = async () => (await call('match', { matchId })).match;

  await button('Crowd').click();
  await page.getByRole('tab', { name: 'Players' }).click();
  await button('Add Tomiyasu to a squad').click();
  await page.getByLabel('Name, as it should air').fill('Takehiro Tomiyasu');
  expect(await button('Add to the squad').isDisabled()).toBe(true);
  await page.getByRole('radio', { name: 'Arsenal' }).check();
  await button('Add to the squad').click();
  await page.mouse.move(0, 0);
  await button('Strike Takehiro Tomiyasu').waitFor();
  expect((await match()).home.squad).toEqual(['Takehiro Tomiyasu']);

  await desk.receive(fans(5, '#VoteWilson', { first: 500, minute: 20 }));
  await page.getByRole('tab', { name: 'Polls' }).click();
  await button('Follow its tags').click();
  await button('Follow its tags').waitFor({ state: 'detached' });
  expect((await match()).addedTerms).toEqual(['#VoteSaka', '#VoteWilson']);
  await expect.poll(async () => (await call('crowd/poll', { pollId })).votes).toEqual([30, 15]);

  await page.getByText('Its words are held (Allegation').waitFor();
  expect(await button('Save as a picture').isDisabled()).toBe(true);
  await button('Release its words').click();
  await page.getByLabel('Why may it air?').fill('The league has said so');
  await button('Release').click();
  await expect.poll(() => button('Save as a picture').isEnabled()).toBe(true);
  await call('desk/hold', {});
  await expect.poll(() => button('Save as a picture').isEnabled()).toBe(false);
});
