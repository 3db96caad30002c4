import { openPage } from '../support/browser.ts';
import { importPosts, startCore, startDemo } from '../support/core.ts';
import { withoutEncoder } from '../support/desk.ts';

/** A real core with `posts` in its open match (or else the demo), and a browser on its console. */
export async function openConsole(posts, { withDemo = !posts, encoder = false } = {}) {
  if (!encoder) withoutEncoder();
  const core = await (withDemo ? startDemo() : startCore());
  const matchId = posts ? await importPosts(core, posts) : (await core.call('settings', {})).openMatchId;
  await core.call('settings/update', { openMatchId: matchId });
  const page = await openPage(core.access.consoleUrl());
  await queueOf(page).getByRole('article').first().waitFor();
  return { core, page, matchId };
}

export const queueOf = (page, name = 'Match') => page.getByRole('region', { name: `${name} queue` });

/** The ids of the cards that are drawn, from the top. */
export const idsIn = (queue) =>
  queue.getByRole('article').evaluateAll((cards) => cards.map((card) => card.dataset.postId));

export const focusedId = (page) => page.evaluate(() => document.activeElement.dataset.postId);

/** Through the key that opens the file dialog. */
export async function chooseFiles(page, ...paths) {
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page
      .getByRole('navigation')
      .waitFor()
      .then(() => page.keyboard.press('i')),
  ]);
  await chooser.setFiles(paths);
}
