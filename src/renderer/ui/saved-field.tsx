import { type ComponentProps, useState } from 'react';
import { TextField } from './field.tsx';

type SavedFieldProps = Omit<ComponentProps<typeof TextField>, 'value' | 'onChange'> & {
  value: string | number;
  /** The typed text stays until it has settled. It shows its own refusals. */
  onSave(text: string): unknown;
};

/** Saves on Enter or on leaving, so that half a host name or colour never reaches an output. */
export function SavedField({ value, onSave, ...field }: SavedFieldProps) {
  const [draft, setDraft] = useState<string>();
  async function save() {
    if (draft === undefined) return;
    // An empty number would be saved as zero.
    if (draft !== '' || field.type !== 'number') await onSave(draft);
    setDraft(undefined);
  }
  return (
    <TextField
      {...field}
      value={draft ?? value}
      onChange={setDraft}
      onBlur={save}
      onKeyDown={({ key }) => key === 'Enter' && save()}
    />
  );
}
