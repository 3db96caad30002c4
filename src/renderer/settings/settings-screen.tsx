import { AirSettingsSections } from '../air/settings/air-settings.tsx';
import { may } from '../core/role.ts';
import { chooseTheme, useTheme } from '../core/theme.ts';
import { PeopleSettings } from '../people/people-settings.tsx';
import { Page, PageSection } from '../ui/page.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { DataSettings } from './data-settings.tsx';
import { EncoderSettings } from './encoder-settings.tsx';
import { NetworkSettings } from './network-settings.tsx';
import { RiskSettings, WatchSettings } from './risk-settings.tsx';
import { TermSettings } from './term-settings.tsx';

const THEMES = [
  ['dark', 'Dark'],
  ['light', 'Light'],
] as const;

export function SettingsScreen() {
  if (!may('settings/update')) {
    return (
      <Page title="Settings" lead="The other settings apply to every desk, and only a producer can change them.">
        <ThemeSettings />
      </Page>
    );
  }
  return (
    <Page title="Settings" lead="Changes are saved at once. All but the theme apply to every desk.">
      <TermSettings />
      <RiskSettings />
      <WatchSettings />
      <AirSettingsSections />
      <EncoderSettings />
      <NetworkSettings />
      <PeopleSettings />
      <DataSettings />
      <ThemeSettings />
    </Page>
  );
}

function ThemeSettings() {
  return (
    <PageSection title="Theme" about="For this desk only. Dark suits a gallery; light suits an office.">
      <Tabs label="Theme" value={useTheme()} options={THEMES} onChange={chooseTheme} />
    </PageSection>
  );
}
