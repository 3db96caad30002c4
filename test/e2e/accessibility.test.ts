import { describe, expect, test } from 'vitest';
import { noBrowser, seriousFindings } from '../support/browser.ts';
import { openConsole, queueOf } from './console.ts';

describe.skipIf(noBrowser).each(['dark', 'light'])('in the %s theme', (theme) => {
  test('axe finds nothing serious on any screen or dialog', async () => {
    const { core, page } = await openConsole(undefined, { encoder: true });
    await core.call('settings/update', { theme });
    await page.locator(`html[data-theme=${theme}]`).waitFor();
    await queueOf(page, 'Moment').getByRole('article').first().waitFor();
    const findings = {};
    const scan = async (name) => {
      await page
        .getByText(/^Loading/)
        .first()
        .waitFor({ state: 'detached' });
      const found = await seriousFindings(page);
      if (found.length > 0) findings[name] = found;
    };
    const scanDialog = async (name, open) => {
      await open;
      await page.getByRole('dialog', { name }).waitFor();
      await scan(name);
      await page.keyboard.press('Escape');
    };

    await page.keyboard.press('h');
    await page.keyboard.press('j');
    await queueOf(page)
      .getByText(/^Held: /)
      .first()
      .waitFor();
    await scan('Held posts');
    await scanDialog('Correct this moment', page.keyboard.press('e'));
    await scanDialog('Keys', page.keyboard.press('?'));

    for (const screen of await page.getByRole('navigation').locator('[aria-current]').all()) {
      await screen.click();
      await scan(await screen.innerText());
    }

    await page.keyboard.press('Alt+1');
    await scanDialog('New match', page.getByRole('button', { name: 'New match' }).click());
    await scanDialog('Edit match', page.getByRole('button', { name: /^Edit / }).click());
    expect(findings).toEqual({});
  });
});
