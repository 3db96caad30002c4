import { termsIn } from '../../shared/term-entry.ts';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from './button.tsx';

interface AddTermProps {
  label: string;
  /** Several can be typed at once, with commas between them. */
  onAdd(terms: string[]): void;
  /** Further controls, between the field and its button. */
  children?: ReactNode;
}

export function AddTerm({ label, onAdd, children }: AddTermProps) {
  const [typed, setTyped] = useState('');
  return (
    <form
      className="row"
      onSubmit={(event) => {
        event.preventDefault();
        const terms = termsIn(typed);
        if (terms.length > 0) onAdd(terms);
        setTyped('');
      }}
    >
      <input
        className="input"
        style={{ flex: 1 }}
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      {children}
      <IconButton type="submit" tone="plain" icon={Plus} label="Add" />
    </form>
  );
}
