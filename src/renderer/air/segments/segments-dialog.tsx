import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { type DeskView, MAIN_SEGMENT } from '../../../shared/contract/desk.ts';
import { LONGEST_SEGMENT_NAME } from '../../../shared/contract/segments.ts';
import { plural } from '../../text/format.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/field.tsx';
import { SavedField } from '../../ui/saved-field.tsx';
import { toast } from '../../ui/toast.tsx';
import { send } from '../air-state.ts';
import { undo } from '../decide.ts';
import { itemsOf } from './open-segment.ts';

const USUAL = ['Pre-show', 'Half-time', 'Full time'];

const add = (name: string) => send('desk/segment/add', { name });

async function remove(segmentId: number, name: string) {
  if (await send('desk/segment/remove', { segmentId }))
    toast({ message: `“${name}” is removed.`, action: { label: 'Undo', run: undo } });
}

export function SegmentsDialog({ air, onClose }: { air: DeskView; onClose(): void }) {
  const [typed, setTyped] = useState('');
  const named = air.segments.filter(({ id }) => id !== MAIN_SEGMENT.id);
  const isUsed = (usual: string) => named.some(({ name }) => name.toLowerCase() === usual.toLowerCase());
  const addTyped = async () => typed.trim() && (await add(typed)) && setTyped('');
  return (
    <Dialog title="Segments" onClose={onClose}>
      <p className="note">
        A segment is a rundown that you prepare for later. Its approvals start to age when it becomes current, and are
        then checked again, at their source and against the score.
      </p>
      <div className="segment-adder">
        <TextField
          label="New segment"
          value={typed}
          maxLength={LONGEST_SEGMENT_NAME}
          onChange={setTyped}
          onKeyDown={({ key }) => key === 'Enter' && addTyped()}
        />
        <Button tone="primary" disabled={!typed.trim()} onClick={addTyped}>
          Add
        </Button>
      </div>
      <div className="row">
        {USUAL.map((name) => (
          <Button key={name} small icon={Plus} disabled={isUsed(name)} onClick={() => add(name)}>
            {name}
          </Button>
        ))}
      </div>
      {named.length > 0 && (
        <ul className="segment-list">
          {named.map(({ id, name }) => (
            <li key={id}>
              <SavedField
                label={`Name of ${name}`}
                value={name}
                maxLength={LONGEST_SEGMENT_NAME}
                onSave={(text) => text.trim() !== name && send('desk/segment/rename', { segmentId: id, name: text })}
              />
              <span className="note">
                {id === air.currentSegmentId && 'Current, '}
                {plural(itemsOf(air, id).length, 'post')}
              </span>
              <IconButton
                icon={Trash2}
                label={`Remove ${name}`}
                disabled={id === air.currentSegmentId}
                onClick={() => remove(id, name)}
              />
            </li>
          ))}
        </ul>
      )}
    </Dialog>
  );
}
