import { expect, test } from 'vitest';
import { routes } from '../../../../src/main/hosts/http/server.ts';
import { contract } from '../../../../src/shared/contract/index.ts';
import { post } from '../../../support/core.ts';
import { cleanPosts, openDesk } from '../../../support/desk.ts';
import { decideAs, linkFor } from '../../../support/people.ts';

const ROLES = ['producer', 'editor', 'operator', 'reviewer', 'presenter'];
const words = (text) => text.trim().split(/\s+/);

// What each role is meant to do, written apart from the contract. All that is not here is the producer's alone.
const WATCHING = words('me presenter desk desk/tally matches match moments timeline');
const AT_A_DESK = words(`
  desk/panic desk/overflow desk/showable desk/aired desk/blocked as-run as-run/csv outputs/health
  status settings air-settings operating-points sources replay matches/deleting
  queue funnel inspect topics lab/explain lab/label desk/undo referrals watch-list watch-list/posts grounds grounds/goal
  crowd/mood crowd/players crowd/polls crowd/poll`);
const JUDGING = words('desk/reject desk/release desk/reopen lab/label/set');
const CUEING = words('desk/preview desk/next desk/previous desk/template desk/segment/start desk/carousel');
const APPROVING = words(`
  desk/approve desk/block desk/move desk/tidy desk/picture rundown/suggest moments/mark moments/correct desk/refer
  desk/segment/add desk/segment/rename desk/segment/remove desk/segment/send desk/segment/fill
  watch-list/add watch-list/remove
  crowd/preview crowd/strike crowd/open-poll crowd/close-poll crowd/delete-poll`);
const AIRING = words('desk/take desk/take-preview desk/clear desk/hold desk/resume');
const OPERATIONS = {
  producer: Object.keys(contract),
  editor: [...WATCHING, ...AT_A_DESK, ...JUDGING, ...CUEING, ...APPROVING],
  operator: [...WATCHING, ...AT_A_DESK, ...CUEING, ...AIRING],
  reviewer: [...WATCHING, ...AT_A_DESK, ...JUDGING, 'desk/answer', 'crowd/release-poll'],
  presenter: WATCHING,
};
const OPEN_ROUTES = words(
  '/ /v1/openapi.json /v1/events /output/pictures/x /output/logo /output/sponsor-logo /output/tally.png',
);

async function statusOf({ access }, { token }, method, path, body) {
  const response = await fetch(access.localOrigin + path, {
    method,
    body,
    headers: { Authorization: `Bearer ${token}` },
  });
  await response.body?.cancel();
  return response.status;
}

test('each role reaches its own operations and no other, by every way in', async () => {
  const desk = await openDesk([]);
  for (const role of ROLES) {
    const link = await linkFor(desk, role);
    const reached = [];
    for (const [name, { kind }] of Object.entries(contract)) {
      // No operation takes a list, so one that is reached refuses its input and does nothing.
      const status = await statusOf(desk, link, 'POST', `/v1/${name}`, '[]');
      expect([400, 403], `${role} ${name}`).toContain(status);
      const direct = await desk.core.handle(name, [], { name: role, role, local: true }).catch((error) => error);
      expect(direct.message.startsWith('Only a producer'), `${role} ${name}`).toBe(status === 403);
      if (status === 400) reached.push(name);
      else if (kind === 'query' && (await statusOf(desk, link, 'GET', `/v1/${name}`)) !== 403) reached.push(name);
    }
    expect(reached.toSorted(), role).toEqual(OPERATIONS[role].toSorted());
  }
});

test('each role reaches its own streams, files and pages, and no other', async () => {
  const desk = await openDesk([]);
  const plain = routes(desk.core).routes.filter(
    ({ method, path }) => method !== 'ALL' && !/assets|^\/feed/.test(path) && !(path.slice('/v1/'.length) in contract),
  );
  const paths = new Map(
    plain.map(({ method, path }) => [path.replace(/:page.*/, 'overlay').replace(/:\w+/, 'x'), method]),
  );
  expect([...paths.keys()]).toEqual(
    expect.arrayContaining(['/v1/uploads', '/v1/export', '/output/touchline-obs.html']),
  );
  const expected = { producer: [...paths.keys()], editor: [...OPEN_ROUTES, '/v1/export'] };
  for (const role of ROLES) {
    const link = await linkFor(desk, role);
    const reached = [];
    for (const [path, method] of paths)
      if (![401, 403].includes(await statusOf(desk, link, method, path))) reached.push(path);
    expect(reached.toSorted(), role).toEqual((expected[role] ?? OPEN_ROUTES).toSorted());
    expect(await statusOf(desk, link, 'GET', '/feed/slate'), role).toBe(401);
  }
});

test('no answer to a lesser role has a token or a key in it', async () => {
  const desk = await openDesk();
  const { access, call, matchId } = desk;
  await call('sources/key', { source: 'x', key: 'the-key-to-x' });
  await desk.air('1');
  const links = [];
  for (const role of ROLES) links.push(await linkFor(desk, role));
  const feedSettings = JSON.stringify(await call('audience/settings', {}));
  const tokens = [access.token, access.outputToken, access.postsToken, ...links.map(({ token }) => token)];
  const secrets = ['the-key-to-x', ...tokens, ...feedSettings.match(/[\da-f]{32,}/g)];
  for (const link of links.slice(1)) {
    for (const name of OPERATIONS[link.role].filter((other) => contract[other].kind === 'query')) {
      const answer = JSON.stringify(await link.call(name, { matchId, postId: '1' }).catch(({ message }) => message));
      expect(
        secrets.filter((secret) => answer.includes(secret)),
        `${link.role} ${name}`,
      ).toEqual([]);
    }
  }
});

const BET = post(5, 'Saka has just won my acca, Arsenal are flying');
const SWEARING = post(6, 'What a fucking goal from Arsenal, I love this team');

test('an editor lifts other holds, and only a reviewer or a producer lifts a risk', async () => {
  const desk = await openDesk([BET, SWEARING]);
  const [editor, reviewer] = [await linkFor(desk, 'editor'), await linkFor(desk, 'reviewer')];
  const reason = 'It names no bookmaker';
  const forbidden = { status: 403, message: 'Only a producer or reviewer can release a risk. Your role is editor.' };
  await expect(decideAs(editor, desk, 'desk/release', '5', { reason })).rejects.toMatchObject(forbidden);
  await expect(decideAs(editor, desk, 'desk/approve', '5', { reason })).rejects.toThrow('It is held (Gambling)');
  await decideAs(editor, desk, 'desk/release', '6');

  await decideAs(reviewer, desk, 'desk/release', '5', { reason });
  const rewriting = decideAs(editor, desk, 'desk/release', '5', { reason: 'Another reason' });
  await expect(rewriting).rejects.toMatchObject(forbidden);
  await decideAs(editor, desk, 'desk/approve', '5');
  expect(await desk.rundown()).toEqual(['5']);
});

test('a link cannot undo what another did, whatever name or session it gives', async () => {
  const desk = await openDesk([...cleanPosts(), BET]);
  await desk.release('5', { reason: 'At first sight' });
  await desk.reopen('5');
  await decideAs({ call: desk.tab('shared') }, desk, 'desk/reject', '1');
  for (const session of ['Console', 'shared']) {
    const editor = await linkFor(desk, 'editor', `Posing as ${session}`, { session, desk: session });
    await expect(editor.call('desk/undo', {})).rejects.toThrow('no recent decision');
    await decideAs(editor, desk, 'desk/approve', '2');
    expect((await editor.call('desk/undo', {})).undone).toBe('Undid the approval of @fan_2’s post.');
  }
});
