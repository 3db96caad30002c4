import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { launchBrowser } from './browser.ts';
import { crowdFile } from './crowd.ts';
import {
  LARGE,
  type Row,
  SMALL,
  matchFiles,
  median,
  millisecondsOf,
  percentile,
  repeat,
  scratchFolder,
  startServe,
  touchline,
  watchMemory,
} from './measure.ts';

const SLIDER_MOVES = 40;

const firstCard = (page: Page) => page.getByRole('region', { name: 'Match queue' }).getByRole('article').first();

/** Timed inside the page: from the slider's event to the frame in which the queue's new count is painted. */
function moveSlider(slider: HTMLInputElement, value: number): Promise<number> {
  const queue = document.querySelector('[aria-label="Match queue"]')!;
  const countOf = () => queue.textContent.match(/[\d,]+ posts/)?.[0];
  const [before, startMs] = [countOf(), performance.now()];
  // React hears only of values that are set past its own setter.
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')!.set!.call(slider, value);
  slider.dispatchEvent(new Event('input', { bubbles: true }));
  return new Promise((resolve) => {
    const check = () => {
      if (countOf() === before) requestAnimationFrame(check);
      else setTimeout(() => resolve(performance.now() - startMs));
    };
    requestAnimationFrame(check);
  });
}

async function timeDesk(label: string, posts: string, match: string): Promise<Row[]> {
  const home = scratchFolder();
  const { matchId } = JSON.parse((await touchline(['import', posts, '--match', match], home)).stdout);
  await using server = await startServe(home);
  await using browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(server.url);
  await firstCard(page).waitFor();
  await page.waitForTimeout(3000);
  const slider = page.getByRole('slider', { name: 'Toxicity' });
  const moves = await repeat(SLIDER_MOVES, async (round) => {
    await page.waitForTimeout(100);
    return slider.evaluate(moveSlider, round % 2 === 0 ? 0.04 : 0.6);
  });
  await page.close();

  const goals = (await server.call('moments', { matchId })).moments.filter(({ kind }) => kind === 'goal');
  const time = async (requests: object[]) =>
    median(
      await repeat(requests.length, (index) =>
        millisecondsOf(() => server.call('queue', { matchId, ...requests[index] })),
      ),
    );
  return [
    { name: `slider to redrawn queue, p95, ${label}`, value: percentile(moves, 0.95), unit: 'ms', limit: 50 },
    {
      name: `a goal's queue, first read, ${label}`,
      value: await time(goals.map(({ id }) => ({ momentId: id }))),
      unit: 'ms',
    },
    {
      name: `search, ${label}`,
      value: await time(['goal', 'the', 'ref', 'city win', 'pen'].map((search) => ({ search }))),
      unit: 'ms',
    },
  ];
}

/** The desk in a real browser, while the encoder works through the match in the background. */
export async function benchConsole(): Promise<Row[]> {
  const [small, large] = [matchFiles(SMALL), matchFiles(LARGE)];
  return [
    ...(await timeDesk('2,501 posts', small.posts, small.match)),
    ...(await timeDesk('33,644 posts', large.posts, large.match)),
    ...(await timeDesk('100,000 posts', await crowdFile(100_000), large.match)),
  ];
}

/** An import into a running core at two sizes, and then a start with the larger stored. */
export async function benchScale(): Promise<Row[]> {
  const match = JSON.parse(readFileSync(matchFiles(LARGE).match, 'utf8'));
  const rows: Row[] = [];
  let home = '';
  for (const size of [100_000, 1_000_000]) {
    const [path, label] = [await crowdFile(size), `${size.toLocaleString('en')} posts`];
    await using server = await startServe((home = scratchFolder()));
    const peakMb = watchMemory(server.pid);
    const { id: matchId } = await server.call('matches/create', { match });
    await server.call('settings/update', { openMatchId: matchId });
    const milliseconds = await millisecondsOf(() => server.call('import', { paths: [path], matchId }));
    rows.push({
      name: `read, filtered, scored and stored, ${label}`,
      value: (1000 * size) / milliseconds,
      unit: 'posts/s',
      floor: 5000,
    });
    rows.push({ name: `peak memory of the core and its children, ${label}`, value: peakMb(), unit: 'MB', limit: 1000 });
  }
  await using browser = await launchBrowser();
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  const startMs = performance.now();
  await using server = await startServe(home);
  await page.goto(server.url);
  await firstCard(page).waitFor();
  const seconds = (performance.now() - startMs) / 1000;
  return [
    ...rows,
    { name: 'start to the first card, with 1,000,000 posts in the open match', value: seconds, unit: 's', limit: 3 },
  ];
}
