import './key-list.css';
import { useState } from 'react';
import { SYSTEM_PANIC_KEY } from '../../shared/system-panic-key.ts';
import { useCore } from '../core/use-core.ts';
import { Dialog } from '../ui/dialog.tsx';
import { useStore } from '../ui/store.ts';
import { useAction } from './actions.ts';
import { keyCap } from './key-name.ts';
import { type ActionName, keymap } from './keymap.ts';
import { mayRun } from './needs.ts';

const REFERRING: ActionName[] = ['post.refer', 'screen.referred'];

export function KeyList() {
  const [open, setOpen] = useState(false);
  const hasReviewer = useCore('me', {}).data?.hasReviewer;
  const isOffered = (name: ActionName) => mayRun(name) && (hasReviewer || !REFERRING.includes(name));
  const offered = Object.entries(useStore(keymap)).flatMap(([name, action]) =>
    isOffered(name as ActionName) ? action : [],
  );
  const groups = Map.groupBy(offered, (action) => action.group);
  useAction('keys.help', () => setOpen(true));
  if (!open) return null;
  return (
    <Dialog title="Keys" size="wide" onClose={() => setOpen(false)}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- in a short window the keyboard must scroll it */}
      <div className="key-list" tabIndex={0}>
        {[...groups].map(([group, actions]) => (
          <section key={group}>
            <h3 className="eyebrow">{group}</h3>
            <dl>
              {actions.map(({ label, keys }) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    {keys.map((key) => (
                      <kbd key={key}>{keyCap(key)}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <p className="note">
        On the timeline, <kbd>←</kbd> <kbd>→</kbd> move by a minute, <kbd>Shift</kbd> with them stretches a span, and{' '}
        <kbd>Enter</kbd> opens its queue. Letters do nothing while you type in a field. Where the Touchline app runs,{' '}
        <kbd>{SYSTEM_PANIC_KEY}</kbd> is panic from any program.
      </p>
    </Dialog>
  );
}
