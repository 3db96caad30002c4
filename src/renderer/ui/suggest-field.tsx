/* oxlint-disable jsx-a11y/prefer-tag-over-role, jsx-a11y/interactive-supports-focus -- a combobox keeps the focus in its field */
import { type ComponentProps, type KeyboardEvent, useId, useState } from 'react';
import { TextField } from './field.tsx';

const MOST_SHOWN = 8;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

type SuggestFieldProps = ComponentProps<typeof TextField> & { value: string; suggestions: readonly string[] };

/** A text field that offers completions. A `datalist` would take the panic key while it is open. */
export function SuggestField({ suggestions, value, onChange, ...field }: SuggestFieldProps) {
  const id = useId();
  const anchor = `--${id}`;
  // Undefined while the list is closed, and -1 until an arrow key has entered it.
  const [active, setActive] = useState<number>();
  const matches = (text: string) => text !== value && text.toLowerCase().includes(value.toLowerCase());
  const shown = active === undefined ? [] : suggestions.filter(matches).slice(0, MOST_SHOWN);
  const chosen = shown[active ?? -1];

  const close = () => setActive(undefined);
  function choose(text: string) {
    onChange(text);
    close();
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (step) setActive(Math.max(0, Math.min(shown.length - 1, (active ?? -1) + step)));
    else if (event.key === 'Enter' && chosen) choose(chosen);
    else if (event.key === 'Escape' && shown.length > 0) close();
    else return;
    event.preventDefault();
  }

  return (
    <div>
      <TextField
        {...field}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-activedescendant={chosen && `${id}-${active}`}
        style={{ anchorName: anchor }}
        value={value}
        onChange={(text) => {
          onChange(text);
          setActive(-1);
        }}
        onClick={() => setActive(-1)}
        onKeyDown={onKeyDown}
        onBlur={close}
      />
      {shown.length > 0 && (
        <div id={id} className="completions" role="listbox" aria-label="Suggestions" style={{ positionAnchor: anchor }}>
          {shown.map((text, index) => (
            <div
              key={text}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === active}
              onMouseDown={(event) => {
                event.preventDefault();
                choose(text);
              }}
            >
              {text}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
