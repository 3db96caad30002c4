import { expect, test } from 'vitest';
import { routes } from '../../../../src/main/hosts/http/server.ts';
import { openDesk } from '../../../support/desk.ts';

test('the description lists every route that the server has, and no other', async () => {
  const { core, access } = await openDesk([]);
  const { paths } = await (await fetch(`${access.localOrigin}/v1/openapi.json?token=${access.token}`)).json();
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  const served = routes(core)
    .routes.filter(({ method, path }) => method !== 'ALL' && !path.endsWith('/assets/*'))
    .map(({ method, path }) => `${method} ${path.replace(/:(\w+)({.*})?/g, '{$1}')}`);
  expect(described.toSorted()).toEqual([...new Set(served)].toSorted());
  expect(paths['/v1/export'].get.parameters).toContainEqual(
    expect.objectContaining({ name: 'matchId', required: true }),
  );
});
