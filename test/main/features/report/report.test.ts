import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { touchline } from '../../../support/cli.ts';
import { MATCH, atMinute, importPosts, post, startCore } from '../../../support/core.ts';
import { jsonLines, tempFile, tempFolder } from '../../../support/files.ts';
import { airablePosts, heldPosts } from '../../../support/posts.ts';

const MARKUP = 'Saka scores for Arsenal, what a goal <img src=x> </blockquote><script>cheer()</script> & more';
const REACTION = post('markup', MARKUP, { createdAt: atMinute(30), author: { name: '<b>Gooner</b>' } });

const sectionOf = (page, title) =>
  [...parseHTML(page).document.querySelectorAll('section')].find((section) =>
    section.querySelector('h2').textContent.startsWith(title),
  );

async function reportOf(posts, match) {
  const out = join(tempFolder(), 'new', 'report.html');
  const run = await touchline([
    'report',
    tempFile('posts.jsonl', jsonLines(posts)),
    '--match',
    match,
    '--out',
    out,
    '--json',
  ]);
  return { ...run, out };
}

test('report writes one page that loads nothing, in which posts and names stay text', async () => {
  const events = [{ kind: 'goal', minute: 30, side: 'home', player: 'Saka' }];
  const match = tempFile('match.json', JSON.stringify({ ...MATCH, away: '<i>Toon</i>', events }));
  const { toxic, swearing } = heldPosts();
  const { status, lines, out } = await reportOf([...airablePosts(), toxic, swearing, REACTION], match);
  expect([status, lines]).toEqual([0, [{ path: out }]]);
  expect(existsSync(process.env.TOUCHLINE_HOME)).toBe(false);

  const page = readFileSync(out, 'utf8');
  const { document } = parseHTML(page);
  expect(document.querySelector('h1').textContent).toBe('Arsenal 1–0 <i>Toon</i>');
  expect(document.querySelectorAll('script, link, img, iframe, [src], [href], svg i')).toHaveLength(0);
  expect(page).not.toMatch(/url\(|@import/);
  for (const title of ['Timeline', 'Funnel', 'Mood by side'])
    expect(sectionOf(page, title).querySelector('svg rect')).toBeTruthy();
  expect(sectionOf(page, 'Moments').textContent).toMatch(/Goal, Saka/);
  expect(sectionOf(page, 'Moments').querySelector('blockquote').textContent.trim()).toBe(MARKUP);
  expect(document.body.textContent).toContain('<b>Gooner</b>');
  for (const { text } of [toxic, swearing]) expect(document.body.textContent).not.toContain(text);
  expect(sectionOf(page, 'What aired')).toBeUndefined();
});

test('posts with no time still give a report, and a file with no post gives none', async () => {
  const undated = await reportOf([{ text: 'Come on Arsenal, a huge game today' }], 'Arsenal v Newcastle');
  expect(sectionOf(readFileSync(undated.out, 'utf8'), 'Top posts').textContent).toContain('a huge game');
  expect(readFileSync(undated.out, 'utf8')).not.toMatch(/NaN|undefined|>false</);
  const empty = await reportOf([], 'Arsenal v Newcastle');
  expect([empty.status, existsSync(empty.out)]).toEqual([2, false]);
});

test('a post that its file deletes is not in the report', async () => {
  const [gone, kept] = airablePosts();
  const { out } = await reportOf([gone, kept, { delete: { status: { id_str: gone.id } } }], 'Arsenal v Newcastle');
  const top = sectionOf(readFileSync(out, 'utf8'), 'Top posts').textContent;
  expect([top.includes(gone.text), top.includes(kept.text)]).toEqual([false, true]);
});

const CARD = { kind: 'yellow-card', minute: 5, side: 'away' };
const CHEERS = ['GOAL!', 'Yes, GOAL!', 'Goooal!', 'GOAL, get in!'].map((cheer, index) =>
  post(`cheer${index}`, `${cheer} Arsenal 1-0 Newcastle`, { createdAt: atMinute(30 + index / 20) }),
);

test.each([
  ['the file’s own, whatever events it lists', { score: [2, 0], events: [CARD] }, [], '2–0'],
  ['that of the listed goals', { events: [CARD, { kind: 'goal', minute: 30, side: 'home' }] }, CHEERS, '1–0'],
  ['left out if the crowd saw a goal that is not listed', { events: [CARD] }, CHEERS, 'v'],
])('the score in the title is %s', async (_, facts, cheers, score) => {
  const match = tempFile('match.json', JSON.stringify({ ...MATCH, ...facts }));
  const { out } = await reportOf([...airablePosts(), ...cheers], match);
  const title = parseHTML(readFileSync(out, 'utf8')).document.querySelector('h1').textContent;
  expect(title).toBe(`Arsenal ${score} Newcastle United`);
});

test('report does not write over one of its inputs', async () => {
  const path = tempFile('posts.jsonl', jsonLines(airablePosts()));
  const { status } = await touchline(['report', path, '--match', 'Arsenal v Newcastle', '--out', path]);
  expect([status, readFileSync(path, 'utf8')]).toEqual([2, jsonLines(airablePosts())]);
});

test('the window’s report follows the desk: it has what aired, and no rejected or erased post', async () => {
  const core = await startCore();
  const [aired, rejected, other] = airablePosts();
  const matchId = await importPosts(core, [aired, rejected, other]);
  await core.call('desk/reject', { matchId, postId: rejected.id });
  await core.call('desk/approve', { matchId, postId: aired.id, version: 1 });
  await core.call('desk/take', { postId: aired.id, version: 1 });
  const { html } = await core.call('lab/report', { matchId });
  expect(sectionOf(html, 'What aired').textContent).toMatch(new RegExp(`Rehearsal[^]*${aired.text}`));
  expect(html).toContain(other.text);
  expect(html).not.toContain(rejected.text);
  core.services.posts.erase([aired.id]);
  expect((await core.call('lab/report', { matchId })).html).not.toContain(aired.text);
});

test('the title’s score loses a listed goal that is overturned', async () => {
  const { call } = await startCore();
  const events = [30, 60].map((minute) => ({ kind: 'goal', minute, side: 'home' }));
  const paths = [tempFile('posts.jsonl', jsonLines(airablePosts()))];
  const { matchId } = await call('import', { paths, match: { ...MATCH, score: [2, 0], events } });
  const goal = (await call('moments', { matchId })).moments.find(({ kind }) => kind === 'goal');
  await call('moments/correct', { matchId, momentId: goal.id, status: 'overturned' });
  expect((await call('lab/report', { matchId })).html).toContain('<h1>Arsenal 1–0 Newcastle United</h1>');
});
