import { useState } from 'react';
import type { SourcesOverview } from '../../shared/contract/sources.ts';
import type { KeyName } from '../../shared/source-list.ts';
import { useCommand } from '../core/use-core.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/field.tsx';

const PLACES = {
  none: 'Paste it here',
  environment: 'Set in the environment',
  keychain: 'Kept in the system keychain',
  memory: 'Kept in memory',
};

/** A key goes to the core, and never comes back. */
export function KeyField({ source, label, overview }: { source: KeyName; label: string; overview: SourcesOverview }) {
  const [typed, setTyped] = useState('');
  const command = useCommand('sources/key');
  const place = overview.keys[source];
  const save = (key: string | null) =>
    command.mutate({ source, key }, { onSuccess: () => (setTyped(''), command.reset()) });
  return (
    <form
      className="stack source-key"
      onSubmit={(event) => {
        event.preventDefault();
        save(typed);
      }}
    >
      <div className="source-controls row">
        <TextField
          label={label}
          type="password"
          placeholder={PLACES[place]}
          disabled={place === 'environment'}
          value={typed}
          onChange={setTyped}
        />
        <Button type="submit" disabled={!typed.trim()}>
          Save
        </Button>
        {(place === 'keychain' || place === 'memory') && (
          <Button tone="quiet" onClick={() => save(null)}>
            Forget
          </Button>
        )}
      </div>
      {!overview.hasKeychain && place !== 'environment' && (
        <p className="note">There is no system keychain here, so it must be entered again after a restart.</p>
      )}
    </form>
  );
}
