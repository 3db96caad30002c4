import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { touchline } from '../../../support/cli.ts';
import { privateAuthority, startCompanyNetwork } from '../../../support/company-network.ts';
import { startCore } from '../../../support/core.ts';
import { withoutEncoder } from '../../../support/desk.ts';
import { tempFile } from '../../../support/files.ts';

/** In the encoder's process, the system refuses ONNX Runtime, as Windows does without its Visual C++ runtime. */
const REFUSE_ONNX = `const { dlopen } = process;
process.dlopen = (module, path) => {
  if (path.includes('onnxruntime')) throw new Error('The specified module could not be found. ' + path);
  return dlopen(module, path);
};`;

test('doctor says which hosts it reaches and how, why it cannot reach the rest, and what the encoder lacks', async () => {
  withoutEncoder();
  const { call, close, home } = await startCore();
  await call('sources/update', { jetstreamUrl: 'wss://feed.test/subscribe', xUrl: 'https://barred.test' });
  await close();
  const { env, address } = await startCompanyNetwork(privateAuthority(), { login: 'desk:secret' });
  const NODE_OPTIONS = `--import=${pathToFileURL(tempFile('refuse.mjs', REFUSE_ONNX))}`;
  const doctor = (more) => touchline(['doctor', '--json'], { ...env, NODE_OPTIONS, TOUCHLINE_HOME: home, ...more });
  const network = (ok, detail) => ({ check: 'network', ok, detail: expect.stringContaining(detail) });

  const { lines, stdout } = await doctor();
  expect(lines).toContainEqual(network(true, `https://feed.test, through ${address}`));
  expect(lines).toContainEqual(network(false, `https://barred.test, through ${address}: the proxy wants`));
  expect(stdout).not.toContain('secret');
  expect(lines.at(-1)).toMatchObject({ check: 'encoder', detail: expect.stringContaining('ONNX Runtime could not') });

  const untrusting = await doctor({ SSL_CERT_FILE: privateAuthority().store });
  expect(untrusting.lines).toContainEqual(network(false, "authority is not in the system's store"));
});
