import { expect, onTestFinished, test, vi } from 'vitest';
import { privateAuthority, startCompanyNetwork } from '../support/company-network.ts';
import { withoutEncoder } from '../support/desk.ts';
import { launchApp, noElectron } from '../support/electron.ts';
import { homeWithoutDemo } from '../support/core.ts';

test("the app takes the system's proxy and certificates, and keeps the display awake while live", async ({ skip }) => {
  skip(Boolean(noElectron), noElectron);
  withoutEncoder();
  const { env, address, tunnels } = await startCompanyNetwork(privateAuthority());
  vi.stubEnv('SSL_CERT_FILE', env.SSL_CERT_FILE);
  for (const name of ['https_proxy', 'HTTPS_PROXY', 'all_proxy', 'ALL_PROXY']) vi.stubEnv(name, undefined);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { app, page } = await launchApp(homeWithoutDemo());
  const status = await app.evaluate(async ({ session }, proxyRules) => {
    await session.defaultSession.setProxy({ proxyRules });
    return (await fetch('https://feed.test/')).status;
  }, address);
  expect([status, tunnels]).toEqual([200, ['feed.test']]);

  const isAwake = () => app.evaluate(({ powerSaveBlocker }) => [0, 1].some((id) => powerSaveBlocker.isStarted(id)));
  const setMode = (mode) => page.evaluate((input) => window.touchline.call('desk/mode', input), { mode });
  await page.getByRole('banner').waitFor();
  expect(await isAwake()).toBe(false);
  await setMode('live');
  await expect.poll(isAwake).toBe(true);
  await setMode('rehearsal');
  await expect.poll(isAwake).toBe(false);
});
