import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { resourcePath } from '../../../../src/main/base/paths.ts';
import { demoPosts } from '../../../../src/main/features/demo/demo-match.ts';
import { drawingAt } from '../../../../src/main/features/demo/drawings.ts';
import { openDesk } from '../../../support/desk.ts';

const pictured = demoPosts().filter(({ media }) => media.length > 0);
const fileOf = ({ media }) => media[0].url.replace('sample:', '');

test('the demo has a post for each drawing', () => {
  expect(pictured.map(fileOf).toSorted()).toEqual(readdirSync(resourcePath('demo', 'drawings')).toSorted());
});

test.each(pictured)('$id airs in rehearsal with its drawing, from no server', async (post) => {
  const desk = await openDesk([post], { mode: 'rehearsal' });
  await desk.approve(post.id, { preview: true });
  await expect.poll(async () => (await desk.view()).preview.pictureIds).toHaveLength(1);
  await desk.call('desk/picture', { pictureId: (await desk.view()).preview.pictureIds[0] });
  await desk.take();
  const { graphic } = await desk.frame('rehearsal');
  const served = await (await fetch(desk.outputUrl(`pictures/${graphic.pictureId}`))).arrayBuffer();
  const drawing = readFileSync(resourcePath('demo', 'drawings', fileOf(post)));
  expect(drawing.equals(Buffer.from(served))).toBe(true);
});

test('an address names one of the drawings, or no file at all', async () => {
  expect(await drawingAt('sample:../cast.json')).toBeUndefined();
});
