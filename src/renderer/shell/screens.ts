import {
  CalendarDays,
  ChartNoAxesCombined,
  Columns3,
  FlaskConical,
  LayoutGrid,
  type LucideIcon,
  Radio,
  Scale,
  ScrollText,
  Settings,
  Users,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import { AsRunScreen } from '../air/as-run-screen.tsx';
import type { ScreenName } from '../core/navigation.ts';
import { CrowdScreen } from '../crowd/crowd-screen.tsx';
import { DeskScreen } from '../desk/desk-screen.tsx';
import { GroundsScreen } from '../grounds/grounds-screen.tsx';
import { MatchesScreen } from '../matches/matches-screen.tsx';
import { ReferredScreen } from '../people/referred-screen.tsx';
import { SettingsScreen } from '../settings/settings-screen.tsx';
import { SourcesScreen } from '../sources/sources-screen.tsx';

const loadLab = () => import('../lab/lab-screen.tsx');
const LabScreen = lazy(async () => ({ default: (await loadLab()).LabScreen }));
// Fetched once the desk is up, so that the Lab opens at once. If that fails, opening it tries again.
setTimeout(() => void loadLab().catch(() => {}), 2000);

export interface Screen {
  label: string;
  icon: LucideIcon;
  /** It may be `lazy`. */
  view: ComponentType;
}

/** In the order of the rail. Each has a `screen.NAME` action in the keymap. */
export const SCREENS: Record<ScreenName, Screen> = {
  matches: { label: 'Matches', icon: CalendarDays, view: MatchesScreen },
  desk: { label: 'Desk', icon: Columns3, view: DeskScreen },
  crowd: { label: 'Crowd', icon: ChartNoAxesCombined, view: CrowdScreen },
  referred: { label: 'Referred', icon: Scale, view: ReferredScreen },
  sources: { label: 'Sources', icon: Radio, view: SourcesScreen },
  lab: { label: 'Lab', icon: FlaskConical, view: LabScreen },
  audience: {
    label: 'Audience',
    icon: Users,
    view: lazy(async () => ({ default: (await import('../audience/audience-screen.tsx')).AudienceScreen })),
  },
  grounds: { label: 'Grounds', icon: LayoutGrid, view: GroundsScreen },
  'as-run': { label: 'As-run', icon: ScrollText, view: AsRunScreen },
  settings: { label: 'Settings', icon: Settings, view: SettingsScreen },
};
