import { once } from 'node:events';
import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { env } from '@huggingface/transformers';
import { expect, onTestFinished, test } from 'vitest';
import { downloadFolder } from '../../../../src/main/learning/tuning/frozen-encoder.ts';
import { modelFile } from '../../../../src/main/ml/bert/base-files.ts';
import { DEFAULT_ENCODER } from '../../../../src/main/ml/encoder/encoder.ts';
import { tempFolder } from '../../../support/files.ts';

const FILE = 'config.json';
const genuine = readFileSync(await modelFile(DEFAULT_ENCODER, [FILE], { downloadFolder: downloadFolder() }));

/** A hub that answers every path with `body`, and an empty cache. */
async function startHub(body) {
  const hub = { body, paths: [], cache: tempFolder() };
  const server = createServer(({ url }, response) => {
    hub.paths.push(url);
    response.writeHead(200, { 'content-length': hub.body.length }).end(hub.body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close());
  Object.assign(env, { remoteHost: `http://127.0.0.1:${server.address().port}/`, cacheDir: hub.cache });
  return Object.assign(hub, { fetch: (repo) => modelFile(repo, [FILE], { downloadFolder: hub.cache }) });
}

test('the default encoder comes from one commit, and a file with another hash is not kept', async () => {
  const hub = await startHub(genuine.toReversed());
  await expect(hub.fetch(DEFAULT_ENCODER)).rejects.toThrow('damaged');
  expect(existsSync(join(hub.cache, DEFAULT_ENCODER, FILE))).toBe(false);
  hub.body = genuine;
  expect(readFileSync(await hub.fetch(DEFAULT_ENCODER))).toEqual(genuine);
  for (const path of hub.paths) expect(path).toMatch(/\/resolve\/[0-9a-f]{40}\/config\.json$/);
});

test.each([DEFAULT_ENCODER, 'club/encoder'])('a cached file of %s is fetched again only if damaged', async (repo) => {
  const hub = await startHub(genuine);
  const path = await hub.fetch(repo);
  hub.paths.length = 0;
  await hub.fetch(repo);
  expect(hub.paths).toEqual([]);
  truncateSync(path, 10);
  expect(readFileSync(await hub.fetch(repo))).toEqual(genuine);
});
