import { Download, MonitorUp } from 'lucide-react';
import { useState } from 'react';
import type { AirSettings } from '../../../shared/contract/desk.ts';
import { PLAYOUT_FILES } from '../../../shared/playout.ts';
import { download } from '../../core/connection.ts';
import { Button } from '../../ui/button.tsx';
import { CopyField } from '../../ui/copy-field.tsx';
import { Choice, Select } from '../../ui/field.tsx';
import { PageSection } from '../../ui/page.tsx';
import { SavedField } from '../../ui/saved-field.tsx';
import { changeAirSettings, useOutputs } from '../air-state.ts';
import { OutputList } from '../output-health.tsx';

type Path = (typeof OUTPUTS)[number][0];

const OUTPUTS = [
  ['overlay', 'Overlay, for vMix or any browser source (1920×1080)'],
  ['touchline-obs.html', 'Overlay, as a local file for OBS'],
  ['touchline-ograf.zip', 'Overlay, as an EBU OGraf graphic'],
  ['rehearsal', 'Rehearsal monitor'],
  ['on-air.json', 'On air, as JSON for vMix'],
  ['on-air.rss', 'On air, as RSS'],
  ['on-air.csv', 'On air, as CSV'],
  ['approved.json', 'Approved posts, as JSON for vMix'],
  ['approved.rss', 'Approved posts, as RSS'],
  ['approved.csv', 'Approved posts, as CSV'],
  ['touchline-companion.tgz', 'Module for Companion'],
  ['tally.png', 'Tally lamp, as an image'],
] as const;

/** A file for the overlay holds the address at which its machine reaches this one. */
function SaveButtons({ path, origins }: { path: Path; origins: string[] }) {
  return (
    <div className="row">
      {origins.map((origin, index) => (
        <Button key={origin} icon={Download} onClick={() => download(`/output/${path}`, { origin })}>
          {index === 0 ? `Save ${path}` : `Save for a machine that reaches ${new URL(origin).hostname}`}
        </Button>
      ))}
    </div>
  );
}

export function OutputSettings() {
  const { origins = [], token } = useOutputs() ?? {};
  const [path, setPath] = useState<Path>('overlay');
  const openWindow = (page: string) => {
    window.open(`/output/${page}?token=${token}&name=window`, page, 'popup,width=960,height=540');
    // Every key but panic is heard only by the console.
    window.focus();
  };
  return (
    <PageSection
      title="Outputs"
      about="These addresses hold a token that can only read. They stay the same after a restart."
    >
      <Select<Path> label="Output" value={path} options={OUTPUTS} onChange={setPath} />
      {PLAYOUT_FILES.some((file) => file === path) ? (
        <SaveButtons path={path} origins={path === 'touchline-companion.tgz' ? origins.slice(0, 1) : origins} />
      ) : (
        origins.map((origin) => (
          <CopyField
            key={origin}
            label={`Output address at ${new URL(origin).host}`}
            value={`${origin}/output/${path}?token=${token}`}
          />
        ))
      )}
      <div className="row">
        <Button icon={MonitorUp} onClick={() => openWindow('overlay')}>
          Open the overlay on the second display
        </Button>
        <Button onClick={() => openWindow('rehearsal')}>Open the rehearsal monitor</Button>
      </div>
      <OutputList />
    </PageSection>
  );
}

export function CasparSettings({ settings: { casparcg } }: { settings: AirSettings }) {
  const change = (part: Partial<typeof casparcg>) => changeAirSettings({ casparcg: { ...casparcg, ...part } });
  const number = (name: 'port' | 'channel' | 'layer', label: string) => (
    <SavedField
      label={label}
      type="number"
      value={casparcg[name]}
      onSave={(text) => change({ [name]: Number(text) })}
    />
  );
  return (
    <PageSection
      title="CasparCG"
      about="Touchline takes over one layer. The server loads its template from this machine, so nothing is copied there."
    >
      <div className="columns">
        <SavedField label="Host" value={casparcg.host} onSave={(host) => change({ host })} />
        {number('port', 'AMCP port')}
        {number('channel', 'Channel')}
        {number('layer', 'Layer')}
      </div>
      <Choice
        label="Send to CasparCG"
        hint="For a server on another machine, also open Touchline to the network."
        checked={casparcg.enabled}
        onChange={(enabled) => change({ enabled })}
      />
    </PageSection>
  );
}
