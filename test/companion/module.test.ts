import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { validateManifest } from '@companion-module/base/manifest';
import { extract } from 'tar';
import { expect, onTestFinished, test } from 'vitest';
import { openDesk, passSeconds, stopClock } from '../support/desk.ts';
import { tempFolder } from '../support/files.ts';
import { serve, startProxy } from '../support/reverse-proxy.ts';

const [GREEN, RED, BLUE, PURPLE, GREY] = [0x12803c, 0xd01818, 0x1660c8, 0x8a1fb8, 0x4a4f55];

/** Unpacks the module that the core gives out and runs it, standing in for Companion. Its buttons are the presets. */
async function install(desk, address = desk.access.consoleUrl()) {
  const folder = tempFolder();
  const { body } = await fetch(desk.outputUrl('touchline-companion.tgz'));
  await pipeline(Readable.fromWeb(body), extract({ cwd: folder, strip: 1 }));
  const manifest = JSON.parse(readFileSync(join(folder, 'companion/manifest.json'), 'utf8'));
  validateManifest(manifest, false);
  const { default: Module } = await import(join(folder, 'companion', manifest.runtime.entrypoint));

  const held = { variables: {}, colours: {} };
  const isLit = ({ feedbackId, options }) => held.feedbacks[feedbackId].callback({ options });
  const instance = new Module({
    _isInstanceContext: true,
    id: 'connection-1',
    label: 'Gallery',
    updateStatus: (status, message) => Object.assign(held, { status, message }),
    setActionDefinitions: (actions) => (held.actions = actions),
    setFeedbackDefinitions: (feedbacks) => (held.feedbacks = feedbacks),
    setPresetDefinitions: (_sections, presets) => (held.presets = presets),
    setVariableDefinitions: () => {},
    setVariableValues: (values) => Object.assign(held.variables, values),
    checkAllFeedbacks() {
      for (const [id, { feedbacks }] of Object.entries(held.presets))
        held.colours[id] = feedbacks.findLast(isLit)?.style.bgcolor;
    },
  });
  onTestFinished(() => instance.destroy());
  await instance.init({}, true, { address });
  return {
    held,
    setAddress: (address, config = {}) => instance.configUpdated(config, { address }),
    colourOf: (preset) => expect.poll(() => held.colours[preset]),
    async press(preset) {
      for (const { actionId, options } of held.presets[preset].steps[0].down)
        await held.actions[actionId].callback({ options });
    },
  };
}

test('its presets run the desk under the connection’s name, and light up with it', async () => {
  stopClock();
  const desk = await openDesk();
  const { held, press, colourOf } = await install(desk);
  await press('take');
  expect(held.variables.refusal).toMatch(/^Nothing is in preview/);

  for (const id of ['1', '2', '3']) await desk.approve(id);
  for (const preset of ['next', 'next', 'previous', 'card']) await press(preset);
  await expect.poll(() => held.variables).toMatchObject({ preview: '@fan_2', waiting: 3, mode: 'live', refusal: '' });
  await colourOf('take').toBe(GREEN);
  passSeconds(2);
  await press('take');
  expect((await desk.view()).onAir).toMatchObject({ by: 'Gallery (127.0.0.1)', graphic: { template: 'card' } });
  await colourOf('clear').toBe(RED);
  expect(held.variables.on_air).toBe('@fan_2');

  await press('clear');
  expect(await desk.onAir()).toBeUndefined();
  await press('hold');
  await expect.poll(() => held.variables.state).toBe('held');
  await press('resume');
  await press('panic');
  await colourOf('panic').toBe(PURPLE);

  await press('resume');
  await desk.call('desk/mode', { mode: 'rehearsal' });
  passSeconds(5);
  await desk.air('4');
  await colourOf('clear').toBe(BLUE);
});

test('out of touch it shows no old tally, and of the presses that were lost repeats only panic', async () => {
  stopClock();
  const desk = await openDesk();
  const proxy = await startProxy(desk.access.localOrigin);
  const { held, press, colourOf } = await install(desk, desk.access.consoleUrl(proxy.origin));
  await desk.air('1');
  await desk.approve('2', { preview: true });
  await colourOf('clear').toBe(RED);

  proxy.isDown = true;
  await colourOf('clear').toBe(GREY);
  expect(held).toMatchObject({ status: 'connection_failure', variables: { on_air: '' } });
  passSeconds(5);
  await press('take');
  await press('panic');
  expect(held.variables.refusal).toBe('Touchline does not answer.');
  proxy.isDown = false;
  await colourOf('panic').toBe(PURPLE);
  expect((await desk.log()).filter(({ action }) => action === 'take').map(({ postId }) => postId)).toEqual(['1']);
});

/** Passes on each request once `meanwhile` has seen it, and then loses the answer if `meanwhile` gave true. */
const badNetwork = (desk, meanwhile) =>
  serve(async (request, response) => {
    const { url, method, headers } = request;
    const body = await text(request);
    const isLost = await meanwhile(url);
    const onward = { method, body, headers: { Authorization: headers.authorization } };
    const answer = await fetch(desk.access.localOrigin + url, onward).catch(() => undefined);
    if (isLost || !answer) response.destroy();
    else response.writeHead(answer.status).end(await answer.text());
  });

test('a take or a resume that the network holds up is refused', async () => {
  stopClock();
  const desk = await openDesk();
  const origin = await badNetwork(desk, (url) => void (/take|resume/.test(url) && passSeconds(5)));
  const { held, press } = await install(desk, desk.access.consoleUrl(origin));
  await desk.approve('1', { preview: true });
  await press('take');
  expect([await desk.onAir(), held.variables.refusal]).toEqual([undefined, expect.stringMatching(/two seconds/)]);
  await press('hold');
  await press('resume');
  expect((await desk.call('desk/tally', {})).state).toBe('held');
});

test('a panic whose answer was lost acts once, and spares the next take', async () => {
  stopClock();
  const desk = await openDesk();
  let isLosing = true;
  const origin = await badNetwork(desk, (url) => isLosing && url.endsWith('panic'));
  const { press, colourOf } = await install(desk, desk.access.consoleUrl(origin));
  await desk.air('1');
  await press('panic');
  expect(await desk.onAir()).toBeUndefined();
  await colourOf('panic').toBe(GREY);
  passSeconds(5);
  await desk.call('desk/resume', {});
  await desk.air('2');
  isLosing = false;
  await colourOf('clear').toBe(RED);
});

test('over HTTPS it trusts Touchline’s own certificate by its fingerprint, and no other', async () => {
  const desk = await openDesk([]);
  await desk.call('settings/update', { openToNetwork: true });
  await expect.poll(() => desk.access.secure).toBeDefined();
  const { port, fingerprint } = desk.access.secure;
  const address = desk.access.consoleUrl(`https://127.0.0.1:${port}`);
  const { held, setAddress, press } = await install(desk, address);
  await expect.poll(() => held.message).toMatch(/not trusted.*fingerprint/);
  await setAddress(address, { fingerprint: '00'.repeat(32) });
  await expect.poll(() => held.message).toMatch(/not trusted/);

  await setAddress(address, { fingerprint: fingerprint.replaceAll(':', ' ') });
  await press('hold');
  await expect.poll(() => held).toMatchObject({ status: 'ok', variables: { state: 'held' } });
});

test('its status tells a missing address from a wrong token', async () => {
  const desk = await openDesk([]);
  const { held, setAddress } = await install(desk, '');
  expect(held.status).toBe('bad_config');
  await setAddress(desk.outputUrl('overlay'));
  await expect.poll(() => held.status).toBe('authentication_failure');
  await setAddress(desk.access.consoleUrl());
  await expect.poll(() => held.status).toBe('ok');
});
