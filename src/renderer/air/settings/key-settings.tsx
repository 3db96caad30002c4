import './key-settings.css';
import { type KeyboardEvent, useState } from 'react';
import type { AirSettings } from '../../../shared/contract/desk.ts';
import { keyCap, keyName } from '../../keys/key-name.ts';
import { type ActionName, keymap } from '../../keys/keymap.ts';
import { keyClash } from '../../keys/remap.ts';
import { Button } from '../../ui/button.tsx';
import { PageSection } from '../../ui/page.tsx';
import { useStore } from '../../ui/store.ts';
import { toastError } from '../../ui/toast.tsx';
import { changeAirSettings } from '../air-state.ts';

const NOT_A_CHOICE = ['Shift', 'Control', 'Alt', 'AltGraph', 'Meta', 'Tab', 'Dead'];

export function KeySettings({ settings: { keys: choices } }: { settings: AirSettings }) {
  const actions = useStore(keymap);
  const [listening, setListening] = useState<ActionName>();

  function onKeyDown(event: KeyboardEvent) {
    if (!listening || NOT_A_CHOICE.includes(event.key)) return;
    event.preventDefault();
    setListening(undefined);
    const key = keyName(event);
    if (key === 'Escape') return;
    const clash = keyClash(actions, listening, key);
    if (clash) toastError(clash);
    else void changeAirSettings({ keys: { ...choices, [listening]: [key] } });
  }

  return (
    <PageSection title="Keys" about="Choose an action, then press its new key. Esc keeps the old one.">
      <ul className="key-settings">
        {(Object.keys(actions) as ActionName[]).map((name) => (
          <li key={name}>
            <button
              type="button"
              className="row"
              aria-pressed={name === listening}
              onClick={() => setListening(name)}
              onBlur={() => setListening(undefined)}
              onKeyDown={onKeyDown}
            >
              <span className="clip">{actions[name].label}</span>
              <span className="row push">
                {name === listening
                  ? 'Press a key…'
                  : actions[name].keys.map((key) => <kbd key={key}>{keyCap(key)}</kbd>)}
              </span>
            </button>
          </li>
        ))}
      </ul>
      <div>
        <Button disabled={Object.keys(choices).length === 0} onClick={() => changeAirSettings({ keys: {} })}>
          Restore the usual keys
        </Button>
      </div>
    </PageSection>
  );
}
