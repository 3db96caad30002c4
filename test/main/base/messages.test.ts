import { expect, it } from 'vitest';
import { z } from 'zod';
import { consoleMessage } from '../../../src/shared/console-message.ts';
import { contract } from '../../../src/shared/contract/index.ts';
import { MATCH, importPosts, post, startCore } from '../../support/core.ts';

const RAW =
  /Invalid (input|option|ISO|string)|Too (small|big)|Unrecognized|received |undefined|\[object|ENOENT|EISDIR|SQLITE|Unexpected token|(^|\W)--[a-z]|touchline [a-z]+/;
const FIELD_PATH = /^[a-z][\w.]*: /;
const BAD_VALUES = [undefined, null, '', 'x'.repeat(5000), -1, 0.5, 1e300, true, [], [null], {}];

/** A value that fits a JSON Schema, with every field given. */
function example(schema) {
  if (schema.anyOf ?? schema.oneOf) return example((schema.anyOf ?? schema.oneOf)[0]);
  if (schema.properties) return Object.fromEntries(Object.entries(schema.properties).map(([k, v]) => [k, example(v)]));
  if (schema.type === 'array') return (schema.prefixItems ?? [schema.items]).map(example);
  const plain = { string: 'absent'.slice(0, schema.maxLength), boolean: false, object: {} }[schema.type];
  const time = { 'date-time': MATCH.kickoff, date: '2021-11-27' }[schema.format];
  return schema.const ?? schema.enum?.[0] ?? time ?? plain ?? Math.min(schema.maximum ?? 999, 999);
}

/** The value, with each of its parts in turn replaced by each bad one. */
function* spoilt(value) {
  yield* BAD_VALUES;
  if (!(value instanceof Object)) return;
  for (const [key, part] of Object.entries(value))
    for (const bad of spoilt(part)) yield Array.isArray(value) ? value.with(+key, bad) : { ...value, [key]: bad };
}

const exampleOf = ({ input }) => example(z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' }));

async function startCalling() {
  const core = await startCore();
  const send = async (route, body) => {
    const headers = { Authorization: `Bearer ${core.access.token}` };
    const response = await fetch(`${core.access.localOrigin}/v1/${route}`, { method: 'POST', headers, body });
    return { status: response.status, ...(await response.json()) };
  };
  return { ...core, send };
}

it('refuses every bad field of every operation as "field: cause", which the console shows as a plain sentence', async () => {
  const { call } = await startCore();
  const refusals = new Map();
  for (const [name, operation] of Object.entries(contract)) {
    for (const input of spoilt(exampleOf(operation))) {
      if (operation.input.safeParse(input ?? {}).success) continue;
      const message = await call(name, input).catch((error) => error.message);
      refusals.set(message, consoleMessage(name, message));
    }
  }
  expect(refusals.size).toBeGreaterThan(200);
  expect([...refusals.keys()].filter((message) => !FIELD_PATH.test(message))).toEqual([]);
  expect([...refusals.values()].filter((shown) => RAW.test(shown) || !/^[A-Z]/.test(shown))).toEqual([]);
  expect(refusals.get('match.away.name: must not be empty.')).toBe('The away team’s name must not be empty.');
});

it('says in plain words that a match, a post or a file is not there, and blames no fault of its own', async () => {
  const core = await startCalling();
  const matchId = await importPosts(core, [post(1, 'Arsenal look sharp')]);
  const faults = [];
  for (const [name, operation] of Object.entries(contract)) {
    const input = exampleOf(operation);
    const named = Object.keys(input).filter((field) => /Id$|^paths?$|^names$|^audience$|^match$/.test(field));
    // These would change settings, or turn a source on.
    if (named.length === 0 || /^settings|^sources/.test(name)) continue;
    for (const body of named.length > 1 ? [input, { ...input, matchId }] : [input]) {
      const { status, error = '' } = await core.send(name, JSON.stringify(body));
      const shown = consoleMessage(name, error);
      const isPlain =
        !RAW.test(shown) && !FIELD_PATH.test(shown.replace(/^absent: /, '')) && !shown.includes(core.home);
      if (status >= 500 || !isPlain) faults.push(`${name}: ${status} ${shown}`);
    }
  }
  expect(faults).toEqual([]);
});

it('names an uploaded file as its user knows it, with no flag of the command line', async () => {
  const core = await startCalling();
  const matchId = await importPosts(core, [post(1, 'Arsenal look sharp')]);
  const upload = async (text) => (await core.send('uploads?name=mine.csv', text)).path;
  const errorOf = async (name, input) => (await core.send(name, JSON.stringify(input))).error;
  const ambiguous = 'text,created_at\nArsenal score,01/02/2024 15:00\n';
  const withBadRow = await upload('user_id,topic,shown_at\nann,goals,2021-11-27T12:40:00Z\n,goals,\n');
  const messages = [
    await errorOf('import', { paths: [await upload(ambiguous)], matchId }),
    await errorOf('fixtures', { path: await upload(ambiguous) }),
    await errorOf('audience/import', { path: await upload(ambiguous), matchId }),
    ...(await core.call('audience/import', { path: withBadRow, matchId })).warnings,
  ];
  expect(messages).toEqual(Array(4).fill(expect.stringMatching(/^(Skipped )?mine\.csv[,:] /)));
  expect(messages.filter((message) => RAW.test(message) || message.includes(core.home))).toEqual([]);
});

it('shows a viewer a sentence when the feed page’s token is wrong, and gives an app JSON', async () => {
  const { access } = await startCore();
  const [page, slate] = await Promise.all(['page', 'slate'].map((to) => fetch(`${access.localOrigin}/feed/${to}`)));
  expect([page.status, slate.status]).toEqual([401, 401]);
  expect(await page.text()).toContain('<p>These posts are not available just now.</p>');
  expect(await slate.json()).toEqual({ error: 'Authorization: the token is missing or wrong.' });
});
