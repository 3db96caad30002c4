import './rail.css';
import { Keyboard } from 'lucide-react';
import icon from '../../../resources/icon.svg';
import { type ScreenName, goTo } from '../core/navigation.ts';
import { useGoalElsewhere } from '../grounds/goal-elsewhere.ts';
import { runAction, useAction } from '../keys/actions.ts';
import { mayRun } from '../keys/needs.ts';
import { WaitingCount, useIsReferring } from '../people/referred-screen.tsx';
import { SCREENS } from './screens.ts';

export function Rail({ current }: { current: ScreenName }) {
  const hasGrounds = useGoalElsewhere(current);
  const isReferring = useIsReferring();
  return (
    <nav className="rail" aria-label="Screens">
      <img src={icon} alt="Touchline" />
      {(Object.keys(SCREENS) as ScreenName[])
        .filter((name) => mayRun(`screen.${name}`))
        .filter((name) => name !== 'grounds' || hasGrounds || name === current)
        .filter((name) => name !== 'referred' || isReferring || name === current)
        .map((name) => (
          <ScreenButton key={name} name={name} current={name === current} />
        ))}
      <button type="button" onClick={() => runAction('keys.help')}>
        <Keyboard />
        Keys
      </button>
    </nav>
  );
}

function ScreenButton({ name, current }: { name: ScreenName; current: boolean }) {
  const { label, icon: Icon } = SCREENS[name];
  useAction(`screen.${name}`, () => goTo(name));
  return (
    <button type="button" aria-current={current && 'page'} onClick={() => goTo(name)}>
      <Icon />
      {label}
      {name === 'referred' && <WaitingCount />}
    </button>
  );
}
