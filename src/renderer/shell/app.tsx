import './app.css';
import { Suspense, useEffect, useLayoutEffect } from 'react';
import { tokenRefused } from '../core/connection.ts';
import { chosenScreen, goTo } from '../core/navigation.ts';
import { useOpenMatchId } from '../core/open-match.ts';
import { may, ownRole } from '../core/role.ts';
import { useTheme } from '../core/theme.ts';
import { useCore } from '../core/use-core.ts';
import { Importer } from '../import/importer.tsx';
import { KeyList } from '../keys/key-list.tsx';
import { useRemappedKeys } from '../keys/remapped-keys.ts';
import { PresenterScreen } from '../people/presenter-screen.tsx';
import { Revoked } from '../people/revoked.tsx';
import { ReplayBar } from '../sources/replay-bar.tsx';
import { Unanswered } from '../ui/placeholder.tsx';
import { useStore } from '../ui/store.ts';
import { Toasts } from '../ui/toast.tsx';
import { CrashGuard } from './crash-guard.tsx';
import { Header } from './header.tsx';
import { Rail } from './rail.tsx';
import { SCREENS } from './screens.ts';

export function App() {
  const me = useCore('me', {});
  const isRefused = useStore(tokenRefused);
  if (!me.data) return <Unanswered query={me} what="Touchline" />;
  if (me.data.hasLink && isRefused) return <Revoked />;
  return me.data.role === 'presenter' ? <PresenterScreen /> : <ConsoleOnceLoaded />;
}

function ConsoleOnceLoaded() {
  const settings = useCore('settings', {});
  const matches = useCore('matches', {});
  if (!settings.data) return <Unanswered query={settings} what="Touchline" />;
  if (!matches.data) return <Unanswered query={matches} what="the matches" />;
  return <Console />;
}

function Console() {
  const theme = useTheme();
  const matchId = useOpenMatchId();
  const screen = useStore(chosenScreen) ?? (ownRole() === 'reviewer' ? 'referred' : matchId ? 'desk' : 'matches');
  const View = SCREENS[screen].view;
  useRemappedKeys();
  useEffect(() => goTo(screen), [screen]);
  useLayoutEffect(() => document.documentElement.setAttribute('data-theme', theme), [theme]);
  return (
    <div className="app">
      <Rail current={screen} />
      <Header matchId={matchId} />
      <main>
        <CrashGuard key={screen}>
          <Suspense>
            <View />
          </Suspense>
        </CrashGuard>
      </main>
      {may('replay/control') && <ReplayBar />}
      {may('import') && <Importer />}
      <KeyList />
      <Toasts />
    </div>
  );
}
