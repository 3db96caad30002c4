import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Secrets } from '../../../../src/main/features/sources/secrets.ts';
import { startCore } from '../../../support/core.ts';
import { tempFolder } from '../../../support/files.ts';
import { MATCH_DATA_KEY } from '../../../support/match-data-server.ts';
import { filesHolding, startSources } from '../../../support/sources.ts';
import { X_TOKEN } from '../../../support/x-server.ts';

const safeStorage = vi.hoisted(() => ({
  isEncryptionAvailable: () => true,
  getSelectedStorageBackend: vi.fn<() => string>(),
}));
vi.mock('electron', () => ({ safeStorage }));

function newKeychain() {
  const cipher = ['aes-128-cbc', randomBytes(16), randomBytes(16)];
  const through = (stream, data) => Buffer.concat([stream.update(data), stream.final()]);
  return {
    encrypt: (text) => through(createCipheriv(...cipher), text),
    decrypt: (data) => through(createDecipheriv(...cipher), data).toString(),
  };
}

describe('keys', () => {
  it('outlive a restart in the keychain, are never on disk as text, and can be forgotten', () => {
    const owner = { home: tempFolder(), keychain: newKeychain() };
    new Secrets(owner).set('x', X_TOKEN);
    const secrets = new Secrets(owner);
    expect([secrets.placeOf('x'), secrets.get('x')]).toEqual(['keychain', X_TOKEN]);
    expect(filesHolding(owner.home, X_TOKEN)).toEqual([]);
    secrets.set('x', null);
    expect(new Secrets(owner).placeOf('x')).toBe('none');
  });

  it('are asked for again if the keychain cannot unlock them', () => {
    const home = tempFolder();
    new Secrets({ home, keychain: newKeychain() }).set('x', X_TOKEN);
    const locked = { decrypt: () => JSON.parse('') };
    expect(() => new Secrets({ home, keychain: locked }).get('x')).toThrow(/could not unlock.*Enter it again/);
  });

  it.runIf(process.platform === 'linux')('get no keychain from a basic_text store', async () => {
    const { systemKeychain } = await import('../../../../src/main/hosts/shell/keychain.ts');
    safeStorage.getSelectedStorageBackend.mockReturnValueOnce('basic_text').mockReturnValueOnce('gnome_libsecret');
    expect(systemKeychain()).toBeUndefined();
    expect(systemKeychain()).toBeDefined();
  });

  it('stay in memory with no keychain: in no file and no answer, and asked for after a restart', async () => {
    const { turnOn, call, close, home } = await startSources();
    await turnOn('x');
    await turnOn('matchData');
    const overview = await call('sources', {});
    expect(overview).toMatchObject({ keys: { x: 'memory', matchData: 'memory' }, hasKeychain: false });
    for (const key of [X_TOKEN, MATCH_DATA_KEY]) {
      expect(JSON.stringify(overview)).not.toContain(key);
      expect(filesHolding(home, key)).toEqual([]);
    }
    await close();
    const next = await startCore(home);
    const asking = {
      state: 'blocked',
      problems: [expect.stringMatching(/Enter your X bearer token.*TOUCHLINE_X_TOKEN/)],
    };
    await expect.poll(async () => (await next.call('sources', {})).health.x).toMatchObject(asking);
  });

  it('come from the environment first', async () => {
    const { turnOn, call } = await startSources();
    await call('sources/key', { source: 'x', key: 'wrong' });
    vi.stubEnv('TOUCHLINE_X_TOKEN', X_TOKEN);
    onTestFinished(() => void vi.unstubAllEnvs());
    await turnOn('x');
    expect((await call('sources', {})).keys.x).toBe('environment');
    await expect(call('sources/key', { source: 'x', key: 'other' })).rejects.toThrow(/TOUCHLINE_X_TOKEN is set/);
  });

  it('are not quoted in a refusal, and do not follow a redirect', async () => {
    const { call, matchData, x } = await startSources();
    await expect(call('sources/key', { source: 'x', key: 'two\nlines' })).rejects.toThrow(
      /^key: a key has no spaces or accents$/,
    );
    await call('sources/key', { source: 'matchData', key: 'mistyped-key' });
    await expect(call('sources/fixtures', { date: '2021-11-27' })).rejects.toThrow(/Your API token … is invalid/);
    matchData.fail('/v4/matches', { status: 307, body: {}, headers: { Location: x.url } });
    await expect(call('sources/fixtures', { date: '2021-11-27' })).rejects.toThrow(/307/);
    expect(x.requests).toEqual([]);
  });

  it('cannot be sent elsewhere by a second desk, or in the clear', async () => {
    const { core, call, bluesky } = await startSources();
    const second = { name: 'Second desk', role: 'producer', local: false } as const;
    await expect(core.handle('sources/update', { xUrl: bluesky.url }, second)).rejects.toThrow(/only on the machine/);
    await expect(core.handle('sources/key', { source: 'x', key: null }, second)).rejects.toThrow(/only on the machine/);
    await expect(core.handle('sources/update', { xCapUsd: 10 }, second)).resolves.toMatchObject({ xCapUsd: 10 });
    await expect(call('sources/update', { xUrl: 'http://x.invalid' })).rejects.toThrow(/xUrl: expected a https/);
  });
});
