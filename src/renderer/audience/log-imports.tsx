import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { LogImport } from '../../shared/contract/audience.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { count, dayOf, plural } from '../text/format.ts';
import { IconButton } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';

const spanOf = ({ fromMs, toMs }: LogImport) => [...new Set([dayOf(fromMs), dayOf(toMs)])].join(' to ');

/** The files in a match's log, each of which can be removed. */
export function LogImports({ matchId, onRemoved }: { matchId: number; onRemoved(): void }) {
  const imports = useCore('audience/imports', { matchId }).data?.imports ?? [];
  const remove = useCommand('audience/imports/remove', { inline: true });
  const [chosen, setChosen] = useState<LogImport>();
  const onSuccess = () => {
    setChosen(undefined);
    onRemoved();
  };
  if (imports.length === 0) return null;
  return (
    <>
      <table className="audience-table" aria-label="Imported logs">
        <thead>
          <tr>
            <th>Imported log</th>
            <th>Covers</th>
            <th className="figure">Events</th>
            <th className="figure">Remove</th>
          </tr>
        </thead>
        <tbody>
          {imports.map((file) => (
            <tr key={file.id}>
              <td>{file.name}</td>
              <td>{spanOf(file)}</td>
              <td className="figure">{count(file.events)}</td>
              <td className="figure">
                <IconButton small icon={Trash2} label={`Remove ${file.name}`} onClick={() => setChosen(file)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {chosen && (
        <Dialog
          title={`Remove ${chosen.name}?`}
          submit={{
            label: 'Remove',
            tone: 'danger',
            disabled: remove.isPending,
            run: () => remove.mutate({ matchId, importId: chosen.id }, { onSuccess }),
          }}
          error={remove.error}
          onClose={() => setChosen(undefined)}
        >
          Its {plural(chosen.events, 'event')} leave the log, except any that another file also has. A model that was
          trained on them goes too. The file itself is not touched, so you can import it again.
        </Dialog>
      )}
    </>
  );
}
