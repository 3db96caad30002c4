import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backupsFolder } from '../../src/main/storage/backups.ts';
import { MATCH, homeWithoutDemo, startCore } from '../support/core.ts';
import { cleanPosts, withoutEncoder } from '../support/desk.ts';
import { launchApp, noElectron } from '../support/electron.ts';
import { jsonLines, tempFile, tempFolder } from '../support/files.ts';
import { chooseFiles } from './console.ts';

/** The system draws the dialogs, so each is answered in the main process. All that follows is the app's own. */
const answerDialogs = (app, answers) =>
  app.evaluate(({ app, dialog }, { file, button }) => {
    globalThis.asked = [];
    dialog.showOpenDialog = async ({ defaultPath }) => (asked.push(defaultPath), { filePaths: file ? [file] : [] });
    dialog.showMessageBox = async ({ message, buttons = [] }) => (
      asked.push(message),
      { response: Math.max(0, buttons.indexOf(button)) }
    );
    app.relaunch = () => {};
  }, answers);

const saveInto = (app, folder) =>
  app.evaluate(({ session }, folder) => {
    session.defaultSession.on('will-download', (_event, item) => item.setSavePath(`${folder}/${item.getFilename()}`));
  }, folder);

test.skipIf(noElectron)('the app opens files where they lie, saves others, and restores a backup', async () => {
  withoutEncoder();
  const [home, saved] = [homeWithoutDemo(), tempFolder()];
  const { app, page } = await launchApp(home);
  const call = async (name, input = {}) =>
    (await page.evaluate((args) => touchline.call(...args), [name, input])).output;
  const textOf = (name) => expect.poll(() => existsSync(join(saved, name)) && readFileSync(join(saved, name), 'utf8'));
  await page.getByRole('navigation').waitFor();
  const backup = await call('backups/create');

  await chooseFiles(
    page,
    tempFile('match.json', JSON.stringify(MATCH)),
    tempFile('posts.jsonl', jsonLines(cleanPosts())),
  );
  await page.getByRole('button', { name: 'Open on the desk' }).click();
  expect(existsSync(join(home, 'uploads'))).toBe(false);

  await saveInto(app, saved);
  const [{ id }] = (await call('matches')).matches;
  await page.keyboard.press('Alt+1');
  await page.getByRole('button', { name: /^Export/ }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Export' }).click();
  await textOf(`touchline-${id}-all.csv`).toContain(cleanPosts()[0].text);
  const [{ post, version }] = (await call('queue', { matchId: id })).cards;
  await call('desk/approve', { matchId: id, postId: post.id, version });
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.keyboard.press('Alt+2');
  await page.getByRole('button', { name: 'Save the preview as a picture' }).click();
  await page.getByRole('button', { name: 'Save the PNG' }).click();
  await textOf(`touchline-${post.id}-16x9.png`).toContain('PNG');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.keyboard.press('Alt+9');
  await page.getByLabel('Output', { exact: true }).selectOption('touchline-obs.html');
  await page.getByRole('button', { name: 'Save touchline-obs.html' }).click();
  await textOf('touchline-obs.html').toContain(`${new URL(page.url()).origin}/output/overlay?token=`);

  const restore = async (answers) => {
    await answerDialogs(app, answers);
    await app.evaluate(
      ({ Menu }) => void setTimeout(() => Menu.getApplicationMenu().getMenuItemById('restore').click()),
    );
  };
  const asked = () => expect.poll(() => app.evaluate(() => globalThis.asked));
  await call('desk/mode', { mode: 'live' });
  await restore({ file: backup.path, button: 'Restore' });
  await asked().toEqual(['The desk is live']);
  await call('desk/mode', { mode: 'rehearsal' });
  await restore({ file: backup.path, button: 'Cancel' });
  await asked().toEqual([backupsFolder(home), expect.stringMatching(/^Go back to/)]);
  expect((await call('matches')).matches).toHaveLength(1);

  const exited = once(app.process(), 'exit');
  await restore({ file: backup.path, button: 'Restore' });
  await exited;
  expect((await (await startCore(home)).call('matches', {})).matches).toEqual([]);
});

test.skipIf(noElectron)('the app restores a backup from Settings, and asks to be started again', async () => {
  withoutEncoder();
  const home = homeWithoutDemo();
  const { app, page } = await launchApp(home);
  const relaunched = join(tempFolder(), 'relaunched');
  await app.evaluate(({ app }, path) => {
    app.relaunch = () => process.getBuiltinModule('node:fs').writeFileSync(path, '');
  }, relaunched);
  await page.getByRole('navigation').getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('button', { name: 'Back up now' }).click();
  await page.getByRole('list', { name: 'Backups' }).getByRole('button').click();
  expect(await page.evaluate((match) => touchline.call('matches/create', { match }), MATCH)).toHaveProperty(
    'output.id',
  );

  const exited = once(app.process(), 'exit');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: 'Restore' })
    .press('Enter')
    .catch(() => {});
  await exited;
  expect(existsSync(relaunched)).toBe(true);
  expect((await (await startCore(home)).call('matches', {})).matches).toEqual([]);
});
