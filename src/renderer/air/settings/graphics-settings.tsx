import { ImageUp } from 'lucide-react';
import type { AirPost } from '../../../shared/air.ts';
import { type AirSettings, LOGO_KB } from '../../../shared/contract/desk.ts';
import { Button } from '../../ui/button.tsx';
import { ColourField } from '../../ui/colour-field.tsx';
import { Select } from '../../ui/field.tsx';
import { FileButton } from '../../ui/file-button.tsx';
import { PageSection } from '../../ui/page.tsx';
import { SavedField } from '../../ui/saved-field.tsx';
import { toastError } from '../../ui/toast.tsx';
import { changeAirSettings, useAir } from '../air-state.ts';
import { Monitor } from '../monitor.tsx';
import { TEMPLATES } from '../preview-pane.tsx';

const SPECIMEN: AirPost = {
  id: 'specimen',
  network: 'sample',
  name: 'A Supporter',
  handle: '@supporter',
  text: 'What a finish! The whole ground is on its feet ⚽',
  time: '15:42 · Match day',
  minute: "42'",
};

type LogoSetting = 'logo' | 'sponsorLogo';

function chooseLogo(setting: LogoSetting, [file]: File[]) {
  if (!file) return;
  if (file.size > LOGO_KB * 1000) return toastError(`The logo is over ${LOGO_KB} kB.`);
  const reader = new FileReader();
  reader.onload = () => changeAirSettings({ [setting]: String(reader.result) });
  reader.readAsDataURL(file);
}

function LogoButtons({ setting, label, settings }: { setting: LogoSetting; label: string; settings: AirSettings }) {
  return (
    <div className="row">
      <FileButton icon={ImageUp} accept=".png,.jpg,.jpeg,.webp,.svg" onFiles={(files) => chooseLogo(setting, files)}>
        {label}
      </FileButton>
      {settings[setting] && (
        <Button tone="quiet" onClick={() => changeAirSettings({ [setting]: '' })}>
          Remove it
        </Button>
      )}
    </div>
  );
}

export function GraphicsSettings({ settings }: { settings: AirSettings }) {
  const { strap, accent, panel, sponsor, template } = settings;
  const look = useAir()?.look;
  return (
    <PageSection
      title="Graphics"
      about="The station’s look, on every template. Words turn black or white to suit each colour."
    >
      <div className="columns">
        <div className="stack">
          <div className="columns">
            <SavedField
              label="Strap"
              maxLength={24}
              value={strap}
              onSave={(text) => changeAirSettings({ strap: text })}
            />
            <Select
              label="First template"
              value={template}
              options={TEMPLATES}
              onChange={(next) => changeAirSettings({ template: next })}
            />
          </div>
          <div className="columns">
            <ColourField
              label="Accent colour"
              value={accent}
              onSave={(colour) => changeAirSettings({ accent: colour })}
            />
            <ColourField label="Panel colour" value={panel} onSave={(colour) => changeAirSettings({ panel: colour })} />
          </div>
          <LogoButtons setting="logo" label="Choose a logo" settings={settings} />
          <SavedField
            label="Sponsor’s credit"
            placeholder="With Acme"
            maxLength={28}
            value={sponsor}
            onSave={(text) => changeAirSettings({ sponsor: text })}
          />
          <LogoButtons setting="sponsorLogo" label="Choose the sponsor’s logo" settings={settings} />
        </div>
        {look && (
          <Monitor preview frame={{ graphic: { template, post: SPECIMEN }, cut: true, look, rehearsal: false }} />
        )}
      </div>
    </PageSection>
  );
}
