import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { noBrowser, openPage, openTab } from '../support/browser.ts';
import { startCore } from '../support/core.ts';
import { deskOf, withoutEncoder } from '../support/desk.ts';
import { dataPath, hasData, jsonLines, tempFile } from '../support/files.ts';
import { linkFor } from '../support/people.ts';
import { focusedId, idsIn, queueOf } from './console.ts';

const GROUNDS = [
  'stoke-city-v-chelsea',
  'everton-v-bournemouth',
  'manchester-city-v-crystal-palace',
  'burnley-v-huddersfield-town',
];
const at = (time) => Date.parse(`2017-09-23T${time}:00Z`);
/** From before Chelsea's second goal until after City's first. */
const [FROM_MS, QUIET_MS, TO_MS] = ['14:24', '14:42', '14:50'].map(at);
const ANSWERS = ['Morata', 'Pedro'];

/** Stores a real match with a slice of its posts, and gives those as the file has them. */
async function importGround({ call }, name) {
  const path = dataPath('matches', `2017-09-23-${name}.json`);
  const lines = gunzipSync(readFileSync(`${path}l.gz`))
    .toString()
    .trim()
    .split('\n');
  const posts = lines
    .map((line) => JSON.parse(line))
    .filter(({ created_at }) => Date.parse(created_at) >= FROM_MS && Date.parse(created_at) < TO_MS);
  const match = JSON.parse(readFileSync(path, 'utf8'));
  const { matchId } = await call('import', { paths: [tempFile('posts.jsonl', jsonLines(posts))], match });
  return { matchId, posts };
}

/** The poll, counted from the file with none of the crowd's code. The core is asked only which posts are held. */
async function countApart({ call }, matchId, posts, referredId) {
  const latest = new Map();
  for (const { id, text, author_id } of posts.toSorted((a, b) => a.created_at.localeCompare(b.created_at))) {
    const given = ANSWERS.filter((name) =>
      new RegExp(`(?<![\\p{L}\\p{N}_@])${name}(?![\\p{L}\\p{N}_])`, 'iu').test(text),
    );
    if (given.length !== 1 || id === referredId) continue;
    const { held } = await call('inspect', { matchId, postId: id });
    if (held.length === 0) latest.set(author_id, given[0]);
  }
  return ANSWERS.map((name) => [...latest.values()].filter((given) => given === name).length);
}

test('a producer, a reviewer and a presenter run four real matches', { skip: noBrowser || !hasData }, async () => {
  withoutEncoder();
  const core = await startCore();
  const { call } = core;
  const grounds = [];
  for (const name of GROUNDS) grounds.push(await importGround(core, name));
  const [first, ...alongside] = grounds.map(({ matchId }) => matchId);
  const replay = await call('replay/start', { matchId: first, alongside, playing: false });
  const [stoke, , city] = grounds.map(({ matchId }) => replay.matches.find((it) => it.originalId === matchId).matchId);
  const desk = deskOf(core, stoke);
  async function playTo(positionMs) {
    await call('replay/control', { playing: false, positionMs });
    await expect.poll(async () => (await call('replay', {})).replay.seeking).toBe(false);
    for (const { matchId } of replay.matches) await deskOf(core, matchId).settle();
  }
  await playTo(QUIET_MS);

  const links = [];
  for (const [role, name] of Object.entries({ producer: 'Pat', reviewer: 'Ruth', presenter: 'Gaby' }))
    links.push((await linkFor(core, role, name)).urls[0]);
  const producer = await openPage(links[0]);
  const [reviewer, presenter] = [
    await openTab(producer.context(), links[1]),
    await openTab(producer.context(), links[2]),
  ];
  const button = (page, name) => page.getByRole('button', { name, exact: true });
  const script = presenter.getByRole('region', { name: 'On air' });
  const onAir = async () => (await desk.frame('rehearsal')).graphic;
  const takeable = producer.locator('.take[data-ready=true]');
  /** The desk refuses a take within a second of the last, or of another desk's cue. */
  async function takeAgain() {
    await takeable.waitFor();
    await producer.waitForTimeout(1000);
    await takeable.click();
  }
  await queueOf(producer).getByRole('article').first().waitFor();
  expect((await call('grounds', { matchId: stoke })).grounds).toHaveLength(4);

  // A goal at another ground is on air in three keys.
  await playTo(TO_MS);
  await producer.getByText('Man City 1–0 Crystal Palace. Shift+G opens the latest.').waitFor();
  await producer.keyboard.press('Shift+G');
  const queue = queueOf(producer, 'Moment');
  await expect.poll(async () => (await idsIn(queue)).indexOf(await focusedId(producer))).toBe(0);
  const postId = await focusedId(producer);
  await producer.keyboard.press('p');
  await takeable.waitFor();
  await producer.keyboard.press('F12');
  await expect.poll(onAir).toMatchObject({ post: { id: postId }, match: 'Man City v Crystal Palace' });
  const { author, created_at } = grounds[2].posts.find(({ id }) => id === postId);
  expect(Date.parse(created_at)).toBeGreaterThan(QUIET_MS);
  await script.getByText(author.name, { exact: true }).waitFor();

  // Once it is referred it leaves the air, and nothing puts it back until the reviewer has cleared it.
  await queue.locator(`[data-post-id="${postId}"]`).focus();
  await producer.keyboard.press('Shift+R');
  await producer.getByLabel('What should they check?').fill('Is this fair to Palace?');
  await producer.keyboard.press('Enter');
  await script.getByText(author.name, { exact: true }).waitFor({ state: 'detached' });
  expect(await onAir()).toBeUndefined();
  const [item] = (await desk.view()).rundown;
  await expect(deskOf(core, city).approve(postId)).rejects.toThrow('with the reviewer');
  await call('desk/preview', { itemId: item.id });
  await expect.poll(() => desk.take().catch(({ message }) => message)).toContain('with the reviewer');
  expect((await call('presenter', {})).next).toBeUndefined();
  await reviewer.getByText('Is this fair to Palace?').waitFor();
  await reviewer.getByLabel(/^Your note/).fill('It is');
  await button(reviewer, 'Clear to air').click();
  await takeAgain();
  await expect.poll(onAir).toMatchObject({ post: { id: postId } });

  // A poll at the first ground airs the figures of a count made apart, less a vote that is with the reviewer.
  const { posts } = grounds[0];
  const options = ANSWERS.map((label) => ({ label, terms: [label] }));
  await call('crowd/open-poll', { matchId: stoke, question: 'Who has stood out?', options, from: 'kick-off' });
  const referredId = posts.find(({ text }) => / Pedro /.test(text)).id;
  await call('desk/refer', { matchId: stoke, postId: referredId, note: 'Is this their own?' });
  const votes = await countApart(core, stoke, posts, referredId);
  const voices = votes[0] + votes[1];
  expect(Math.min(...votes)).toBeGreaterThan(10);
  await button(producer, 'Grounds').click();
  await producer.getByRole('button', { name: /Stoke/ }).first().click();
  await button(producer, 'Crowd').click();
  await producer.getByRole('tab', { name: 'Polls' }).click();
  await producer.getByRole('button', { name: /^Preview/ }).click();
  await takeAgain();
  await expect.poll(onAir).toMatchObject({ crowd: { voices, options: votes.map((count) => ({ votes: count })) } });
  for (const count of votes)
    await script
      .getByText(`${Math.round((100 * count) / voices)}%`)
      .first()
      .waitFor();

  const takes = (await desk.log()).filter(({ action }) => ['take', 'refer', 'answer'].includes(action));
  expect(takes.map(({ action, by }) => `${action} ${by}`)).toEqual([
    'take Pat',
    'refer Pat',
    'answer Ruth',
    'take Pat',
    'refer Console',
    'take Pat',
  ]);
});
