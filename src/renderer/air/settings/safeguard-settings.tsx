import type { AirSettings } from '../../../shared/contract/desk.ts';
import { useCore } from '../../core/use-core.ts';
import { AddTerm } from '../../ui/add-term.tsx';
import { Chip } from '../../ui/badge.tsx';
import { PageSection } from '../../ui/page.tsx';
import { SavedField } from '../../ui/saved-field.tsx';
import { changeAirSettings, send } from '../air-state.ts';

export function SafeguardSettings({
  settings: { staleAfterMinutes, delaySeconds, pictureHosts },
}: {
  settings: AirSettings;
}) {
  const blocked = useCore('desk/blocked', {}).data?.authors ?? [];
  const setHosts = (hosts: string[]) => changeAirSettings({ pictureHosts: [...new Set(hosts)] });
  return (
    <PageSection title="What may air" about="These are checked again at each take.">
      <div className="columns">
        <SavedField
          label="Approvals go stale after (minutes)"
          type="number"
          value={staleAfterMinutes}
          onSave={(text) => changeAirSettings({ staleAfterMinutes: Number(text) })}
        />
        <SavedField
          label="The programme is delayed by (seconds)"
          hint="A newer post waits, so that it spoils no goal."
          type="number"
          value={delaySeconds}
          onSave={(text) => changeAirSettings({ delaySeconds: Number(text) })}
        />
      </div>
      <h3 className="eyebrow">Blocked authors</h3>
      {blocked.length === 0 && <p className="note">Nobody is blocked.</p>}
      {blocked.length > 0 && (
        <ul className="chips">
          {blocked.map(({ author, label }) => (
            <Chip key={author} removeLabel={`Unblock ${label}`} onRemove={() => send('desk/unblock', { author })}>
              {label}
            </Chip>
          ))}
        </ul>
      )}
      <h3 className="eyebrow">Picture hosts</h3>
      <p className="note">
        Pictures come only from public addresses, and from the hosts on your own network that you add here.
      </p>
      <AddTerm label="Add a host, or host:port" onAdd={(hosts) => setHosts([...pictureHosts, ...hosts])} />
      {pictureHosts.length > 0 && (
        <ul className="chips">
          {pictureHosts.map((host) => (
            <Chip
              key={host}
              removeLabel={`Remove ${host}`}
              onRemove={() => setHosts(pictureHosts.filter((other) => other !== host))}
            >
              {host}
            </Chip>
          ))}
        </ul>
      )}
    </PageSection>
  );
}
