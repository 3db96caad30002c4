import { SavedField } from './saved-field.tsx';
import { toastError } from './toast.tsx';

interface ColourFieldProps {
  label: string;
  value: string;
  onSave(colour: string): unknown;
}

/** A colour, typed as a brand guide gives it. The system's picker would take the panic key while it is open. */
export function ColourField({ label, value, onSave }: ColourFieldProps) {
  function save(text: string) {
    const digits = /^#?([\da-f]{6})$/.exec(text.trim().toLowerCase())?.[1];
    return digits ? onSave(`#${digits}`) : toastError(`${label}: give six hex digits, such as #19d38a.`);
  }
  return (
    <div className="colour-field">
      <SavedField label={label} value={value} onSave={save} />
      <span style={{ background: value }} />
    </div>
  );
}
