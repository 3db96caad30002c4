import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { gradeWordOf } from '../../src/shared/worth-words.ts';
import { enoughToRetrain, finished, likedPosts, rowsOf } from '../main/features/lab/liked-posts.ts';
import { noBrowser, seriousFindings } from '../support/browser.ts';
import { importPosts, post } from '../support/core.ts';
import { airablePosts } from '../support/posts.ts';
import { RELEASED_MODEL, homeWithReleasedModel } from '../support/released-model.ts';
import { openConsole, queueOf } from './console.ts';

const VIRAL = post('viral', 'My nan says Arsenal should simply kick it in the net more often', { likes: 250_000 });

const openLab = (page) => page.getByRole('navigation').getByRole('button', { name: 'Lab' }).click();
const openView = (page, name) => page.getByRole('tablist', { name: 'Lab views' }).getByRole('tab', { name }).click();

async function saved(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

describe.skipIf(noBrowser)('the Lab', () => {
  test(
    'an analyst explains the worst miss, corrects labels, retrains, activates and rolls back',
    { timeout: 1_200_000 },
    async () => {
      const { core, page, matchId } = await openConsole([...likedPosts(250), VIRAL], { encoder: true });
      await openLab(page);
      await page.getByRole('button', { name: 'Worst misses' }).click();
      const explanation = page.getByRole('complementary', { name: 'Explanation' });
      await explanation.locator('[data-post-id=viral]').waitFor();
      await explanation
        .getByText((await core.call('lab/explain', { matchId, postId: 'viral' })).worthSentence)
        .waitFor();
      expect(await explanation.innerText()).toMatch(/Real likes\s+250K/);

      await explanation.getByRole('button', { name: 'Positive' }).click();
      await expect.poll(() => core.call('lab/label', { postId: 'viral' })).toEqual({ mood: 'positive' });
      await openView(page, 'Teach');
      const postId = await page.locator('.lab-question[data-post-id]').getAttribute('data-post-id');
      await page.keyboard.press('3');
      await expect.poll(async () => (await core.call('lab/label', { postId })).fitness).toBe('abuse');

      // This desk takes a gloomy view of everything, which the shipped model does not.
      const corrected = enoughToRetrain((await rowsOf(core, matchId)).filter(({ held }) => held.length === 0));
      for (const row of corrected)
        await core.call('lab/label/set', { postId: row.post.id, fitness: 'clean', mood: 'negative' });
      async function meanMood() {
        const { posts } = await core.call('score', { posts: corrected.map((row) => row.post) });
        return posts.reduce((sum, { sentiment }) => sum + sentiment, 0) / posts.length;
      }
      const before = await meanMood();

      await openView(page, 'Train');
      await page.getByRole('button', { name: 'Start training' }).click();
      await page.getByRole('progressbar', { name: 'Training' }).waitFor();
      const job = await finished(core);
      expect(job).toMatchObject({ state: 'done', notes: [], models: { length: 3 } });
      const [engagement, moderation, sentiment] = job.models.map((name) => page.getByRole('article', { name }));
      await engagement.getByRole('columnheader', { name: 'Old' }).waitFor();
      await moderation.getByText(/^The built-in examples: stopped/).waitFor();
      expect(await meanMood()).toBe(before);

      await sentiment.getByRole('button', { name: 'Activate…' }).click();
      await page.getByRole('dialog').getByRole('button', { name: 'Activate' }).click();
      await sentiment.getByText('Active', { exact: true }).waitFor();
      expect(await meanMood()).toBeLessThan(before - 0.05);

      await page.getByRole('button', { name: 'Roll back…' }).click();
      await page.getByRole('dialog').getByText('the shipped sentiment model').waitFor();
      await page.getByRole('dialog').getByRole('button', { name: 'Roll back' }).click();
      await page.getByRole('article', { name: 'sentiment-shipped' }).getByText('Active', { exact: true }).waitFor();
      expect(await meanMood()).toBe(before);
    },
  );

  test('a drag in a chart chooses the rows, which export gives, and what-if follows an edit', async () => {
    const { page } = await openConsole([...likedPosts(100), VIRAL], { encoder: true });
    await openLab(page);
    const area = page.getByRole('figure', { name: 'Predicted against real likes' }).locator('.overlay');
    const { x, y, width, height } = await area.boundingBox();
    await page.mouse.move(x + 1, y + 1);
    await page.mouse.down();
    await page.mouse.move(x + width - 1, y + height * 0.15, { steps: 4 });
    await page.mouse.up();
    await page.getByText('1 post', { exact: true }).waitFor();
    expect((await saved(page, 'Export')).trim().split('\r\n')).toEqual([
      expect.any(String),
      expect.stringContaining(VIRAL.text),
    ]);
    expect(await saved(page, 'Match report')).toContain('Nothing was taken to air.');

    await page.locator('.explanation [data-post-id=viral]').getByRole('button', { name: 'What if' }).click();
    const draft = page.getByRole('region', { name: 'Post B' });
    await draft.getByLabel('Followers').fill('1.5M');
    await draft.getByRole('tab', { name: 'Likes' }).click();
    await openView(page, 'Data');
    await openView(page, 'What if');
    await draft.getByText(/lifted most by the author’s 1,500,000 followers/).waitFor();
    await draft.locator('.outcomes [data-way=up]').first().waitFor();
  });

  test('where no post is popular, Data offers the top tenth; Train offers no demo and no replay', async () => {
    const posts = likedPosts(100).map((each, index) => ({ ...each, likes: index }));
    const { core, page, matchId } = await openConsole(posts, { withDemo: true });
    await openLab(page);
    await openView(page, 'Data');
    await page.getByRole('button', { name: 'Take the top tenth: 90 or more' }).click();
    await page.getByRole('region', { name: 'Popular' }).getByText('10 posts').waitFor();
    expect(await page.getByRole('spinbutton', { name: 'Popular from' }).inputValue()).toBe('90');

    await core.call('replay/start', { matchId });
    const kinds = async () =>
      (await core.call('matches', {})).matches.flatMap(({ kind, posts }) => (posts ? kind : []));
    await expect.poll(async () => (await kinds()).toSorted()).toEqual(['real', 'replay', 'sample']);
    await page.reload();
    await openLab(page);
    await openView(page, 'Train');
    const offered = page.getByRole('group', { name: 'Like counts' }).getByRole('checkbox');
    await expect.poll(() => offered.count()).toBe(1);
  });

  test('each view says what a match without likes lacks, and passes the accessibility checks', async () => {
    const { core, page } = await openConsole(airablePosts(), { encoder: true });
    await openLab(page);
    const views = {
      Posts: /have no like counts/,
      'What if': /What each adds to worth/,
      Data: /do not give: Likes/,
      Models: /Its scores in this match/,
      Teach: /1 of \d/,
      Train: /Your models/,
    };
    for (const [view, text] of Object.entries(views)) {
      await openView(page, view);
      await page.getByText(text).first().waitFor();
      expect(await seriousFindings(page), view).toEqual([]);
    }
    await core.call('desk/mode', { mode: 'live' });
    await openView(page, 'Train');
    await page.getByText('The desk is live, so').waitFor();
    await openView(page, 'Models');
    await page.getByRole('button', { name: 'Use 0.2 on the desk' }).click();
    await page.getByRole('dialog').getByText('pulled from the rundown and from air').waitFor();
    expect((await core.call('settings', {})).thresholds.toxicity).toBe(0.5);
    await page.getByRole('button', { name: 'Use 0.2 now' }).click();
    await expect.poll(async () => (await core.call('settings', {})).thresholds.toxicity).toBe(0.2);
  });

  test('the desk explains the order on screen, and a corrected mood and a reject’s reason become labels', async () => {
    const { core, page, matchId } = await openConsole(airablePosts(), { encoder: true });
    // The encoder would reorder the cards.
    await core.services.queues.readFinal({ matchId, view: 'reactions', limit: 50 });
    await page.reload();
    const cards = queueOf(page).getByRole('article');
    const card = cards.first();
    await card.waitFor();
    const shown = await cards.evaluateAll((all) => all.map(({ dataset }) => dataset.postId));
    const explained = await Promise.all(shown.map((id) => core.call('lab/explain', { matchId, postId: id })));
    // Not every post has a word that lifts it.
    const postId = explained.find(({ worthSentence }) => /lifted most by “/.test(worthSentence)).post.id;
    const lifted = queueOf(page).locator(`[data-post-id="${postId}"]`);
    await lifted.focus();
    const inspector = page.getByRole('complementary', { name: 'Inspector' });
    const { worthSentence, outcome } = await core.call('lab/explain', { matchId, postId });
    await inspector.getByText(worthSentence).waitFor();
    await inspector.locator('mark[data-way=up]').first().waitFor();
    await inspector.getByText('Best is ordered by').waitFor();
    const figures = await inspector.locator('dd[data-leads=true], .merit-sum dd').allTextContents();
    const [total, ...terms] = figures.map((figure) => Number(figure.replace('−', '-'))).toReversed();
    expect(terms.reduce((sum, term) => sum + term)).toBeCloseTo(total, 5);
    await lifted.locator('.score-parts > :first-child b', { hasText: gradeWordOf(outcome.worth) }).waitFor();
    await page.keyboard.press('r');
    await page.getByRole('region', { name: 'Reason for the reject' }).getByRole('button', { name: 'Abuse' }).click();
    await expect.poll(() => core.call('lab/label', { postId })).toEqual({ fitness: 'abuse' });

    const nextId = await inspector
      .locator(`[data-post-id]:not([data-post-id="${postId}"])`)
      .getAttribute('data-post-id');
    await inspector.getByRole('button', { name: 'Negative' }).click();
    await expect.poll(() => core.call('lab/label', { postId: nextId })).toEqual({ mood: 'negative' });

    await queueOf(page).getByRole('tab', { name: 'Most liked' }).click();
    await card.focus();
    await inspector.getByText(/its predicted likes .*; it reads as/i).waitFor();
    await card.locator('.score-parts > :first-child .score-likes').waitFor();
  });

  test('the table holds still, Teach waits for a label to be saved, and an outdated model is offered retraining', async () => {
    const { core, page } = await openConsole(airablePosts(), { encoder: true });
    homeWithReleasedModel(core.home);
    await page.getByRole('button', { name: 'Model outdated' }).click();
    await page.getByRole('article', { name: RELEASED_MODEL.name }).getByText('Outdated', { exact: true }).waitFor();

    await openView(page, 'Posts');
    await page.getByText('8 posts', { exact: true }).waitFor();
    await importPosts(core, [VIRAL]);
    await core.call('lab/label/set', { postId: '100', mood: 'neutral' });
    const newer = page.getByRole('button', { name: 'Newer scores' });
    await newer.waitFor();
    expect(await page.getByRole('table', { name: 'Posts' }).getAttribute('aria-rowcount')).toBe('9');
    await newer.click();
    await page.getByText('9 posts', { exact: true }).waitFor();

    await openView(page, 'Teach');
    await page.locator('.lab-question[data-post-id]').waitFor();
    core.services.db.sqlite.exec(
      "CREATE TEMP TRIGGER full BEFORE INSERT ON labels BEGIN SELECT raise(ABORT, 'No room'); END",
    );
    await Promise.all([page.waitForResponse(/lab\/label\/set/), page.keyboard.press('1')]);
    expect(await page.locator('.lab-question').innerText()).toMatch(/\b1 of \d/);
  });
});
