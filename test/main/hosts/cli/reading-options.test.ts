import { expect, test } from 'vitest';
import { touchline } from '../../../support/cli.ts';
import { startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { jsonLines, tempFile } from '../../../support/files.ts';
import { airablePosts } from '../../../support/posts.ts';

const OPTIONS = ['--date-order', 'month-first', '--time-zone', 'Europe/Paris'];
const CSV = 'id,text,date\n1,Come on Arsenal,01/02/2024 15:00\n';
const AT = '2024-01-02T14:00:00.000Z';

test.each([
  ['a table', CSV],
  ['JSON', jsonLines([{ text: 'Come on Arsenal', date: '01/02/2024 15:00' }])],
])('an ambiguous date in %s names the option that settles it', async (_name, content) => {
  const file = tempFile('posts', content);
  expect(await touchline(['read', file])).toMatchObject({ status: 2, stderr: expect.stringContaining('--date-order') });
  expect((await touchline(['read', file, '--json', ...OPTIONS])).lines).toMatchObject([{ createdAt: AT }]);
  const wrong = await touchline(['read', file, '--time-zone', 'Mars']);
  expect(wrong).toMatchObject({ status: 2, stderr: expect.stringContaining('not a time zone') });
});

test('import takes the same options', async () => {
  withoutEncoder();
  const { home, services } = await startCore();
  await touchline(['import', tempFile('posts', CSV), ...OPTIONS], { TOUCHLINE_HOME: home });
  expect(services.posts.byId('1').post.createdAt).toBe(AT);
});

test('rank leaves out a post that its file deletes', async () => {
  withoutEncoder();
  const ranked = async (records) => {
    const file = tempFile('posts', jsonLines(records));
    return (await touchline(['rank', file, '--match', 'Arsenal v Newcastle', '--json'])).lines.map(({ id }) => id);
  };
  const [best, ...rest] = await ranked(airablePosts());
  const after = await ranked([...airablePosts(), { delete: { status: { id_str: best } } }]);
  expect(after.toSorted()).toEqual(rest.toSorted());
});
