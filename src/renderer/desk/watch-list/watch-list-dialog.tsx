import './watch-list.css';
import { useState } from 'react';
import { WatchKind } from '../../../shared/contract/segments.ts';
import { send } from '../../air/air-state.ts';
import { useRemembered } from '../../core/desk-memory.ts';
import { useCommand, useCore } from '../../core/use-core.ts';
import { capital } from '../../text/format.ts';
import { Chip } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Select, TextField } from '../../ui/field.tsx';

const KINDS = WatchKind.options.map((kind) => [kind, capital(kind)] as const);
const HEADINGS: Record<WatchKind, string> = { player: 'Players', pundit: 'Pundits', friend: 'Friends of the show' };

export function WatchListDialog({ offered, onClose }: { offered: string; onClose(): void }) {
  const { accounts = [] } = useCore('watch-list', {}).data ?? {};
  const [typed, setTyped] = useState(offered);
  const [kind, setKind] = useRemembered<WatchKind>('watch kind', 'pundit');
  const watch = useCommand('watch-list/add', { inline: true });
  const handles = typed.split(/[\s,;]+/).filter(Boolean);
  const add = () => handles.length > 0 && watch.mutate({ handles, kind }, { onSuccess: () => setTyped('') });
  return (
    <Dialog title="Watch list" error={watch.error} onClose={onClose}>
      <p className="note">
        Their posts get a view of their own, and a badge in every queue. The list adds nothing to what the sources
        fetch, and lifts no hold.
      </p>
      <div className="watch-adder">
        <TextField
          label="Handles"
          placeholder="@one, @another"
          value={typed}
          onChange={setTyped}
          onKeyDown={({ key }) => key === 'Enter' && add()}
        />
        <Select<WatchKind> label="Kind" value={kind} options={KINDS} onChange={setKind} />
        <Button tone="primary" disabled={handles.length === 0} onClick={add}>
          Add
        </Button>
      </div>
      {WatchKind.options.map((group) => {
        const listed = accounts.filter((account) => account.kind === group);
        return (
          listed.length > 0 && (
            <section key={group} className="watch-group" aria-label={HEADINGS[group]}>
              <h3 className="eyebrow">{HEADINGS[group]}</h3>
              <ul>
                {listed.map(({ handle }) => (
                  <Chip
                    key={handle}
                    removeLabel={`Remove ${handle}`}
                    onRemove={() => send('watch-list/remove', { handle })}
                  >
                    <bdi>{handle}</bdi>
                  </Chip>
                ))}
              </ul>
            </section>
          )
        );
      })}
    </Dialog>
  );
}
