import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { TooLargeError } from '../../../../src/main/base/errors.ts';
import { readJsonBody } from '../../../../src/main/hosts/http/json-body.ts';

const read = (json) => readJsonBody(Buffer.from(json));
const PADDING = `"padding":"${'é⚽'.repeat(20_000)}"`;

test('a large body reads as a small one does', async () => {
  await fc.assert(
    fc.asyncProperty(fc.json({ stringUnit: 'grapheme' }), async (json) => {
      const fields = `"id":1234567890123456789012,"value":${json}`;
      expect(await read(`{${PADDING},${fields}}\n`)).toEqual({
        ...JSON.parse(`{${PADDING}}`),
        ...(await read(`{${fields}}`)),
      });
    }),
    { numRuns: 50 },
  );
});

test.for([`{${PADDING}`, `{${PADDING}} x`, `{${PADDING},}`])('damaged large body %# is refused', async (json) => {
  await expect(read(json)).rejects.toThrow('body: it is not JSON');
});

test('other work goes on while a large body is read, and a vast list is refused', async () => {
  const list = (item, count) => `[${Array(count).fill(item)}]`;
  let hasGivenWay = false;
  setImmediate(() => (hasGivenWay = true));
  expect(await read(list(list('{}', 1000), 900))).toHaveLength(900);
  expect(hasGivenWay).toBe(true);
  await expect(read(list('{}', 30_000))).rejects.toThrow(TooLargeError);
});
