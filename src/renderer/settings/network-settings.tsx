import { useState } from 'react';
import { changeSettings, useSettings } from '../core/settings.ts';
import { useCore } from '../core/use-core.ts';
import { offeredUrls } from '../people/link-addresses.tsx';
import { CopyField } from '../ui/copy-field.tsx';
import { Choice, TextField } from '../ui/field.tsx';
import { PageSection } from '../ui/page.tsx';
import { RotateToken } from './rotate-token.tsx';

export function NetworkSettings() {
  const { openToNetwork, allowHttp } = useSettings();
  const { urls = [], fingerprint } = useCore('addresses', {}).data ?? {};
  const [name, setName] = useState('');
  const naming = name.trim() && `&${new URLSearchParams({ desk: name.trim() })}`;
  return (
    <PageSection
      title="Second desk"
      about="Any browser can be a desk. Its address holds the token, so share it as you would a password."
    >
      <Choice
        label="Open to the network"
        hint="While this is off, only this machine can connect."
        checked={openToNetwork}
        onChange={(open) => changeSettings({ openToNetwork: open })}
      />
      {openToNetwork && (
        <Choice
          label="Allow plain HTTP"
          hint="Desks and Companion can use HTTPS. Playout on another machine mostly needs plain HTTP, which sends its token unencrypted."
          checked={allowHttp}
          onChange={(allow) => changeSettings({ allowHttp: allow })}
        />
      )}
      <TextField
        label="Who will use it"
        hint="This goes into the address, and names them in the as-run log."
        maxLength={60}
        value={name}
        onChange={setName}
      />
      {offeredUrls(urls).map((url) => (
        <CopyField key={url} label={`Address at ${new URL(url).host}`} value={url + naming} />
      ))}
      {fingerprint && (
        <p className="note">
          If a browser warns about the certificate, go on only if it shows this SHA-256 fingerprint:{' '}
          {fingerprint.replaceAll(':', ' ')}
        </p>
      )}
      <div className="row">
        <RotateToken which="desk" />
        <RotateToken which="output" />
      </div>
    </PageSection>
  );
}
