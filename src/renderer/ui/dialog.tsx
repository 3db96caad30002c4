import './dialog.css';
import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { Button, IconButton } from './button.tsx';
import { Notice } from './notice.tsx';

interface DialogProps {
  title: string;
  size?: 'narrow' | 'wide';
  /** Makes it a form, which Enter submits. */
  submit?: { label: string; run(): void; disabled?: boolean; tone?: 'primary' | 'danger' };
  /** Further buttons, at the left of the foot. */
  actions?: ReactNode;
  error?: Error | null;
  onClose(): void;
  children: ReactNode;
}

const ABOVE = '[data-above-dialogs]';

/** All under `parent` that a dialog puts out of reach. */
function coveredBy(dialog: Element, parent: Element = document.body): Element[] {
  return [...parent.children].flatMap((child) => {
    if (child.contains(dialog) || child.matches(`${ABOVE}, [inert]`)) return [];
    return child.querySelector(ABOVE) ? coveredBy(dialog, child) : [child];
  });
}

/**
 * Open for as long as it is rendered. Focus starts on its first field, and returns on closing. It blocks all but what is
 * marked `data-above-dialogs`: `showModal` would block the panic button too.
 */
export function Dialog({ title, size = 'narrow', submit, actions, error, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current!;
    const covered = coveredBy(dialog);
    dialog.show();
    for (const element of covered) element.toggleAttribute('inert', true);
    dialog.querySelector<HTMLElement>('input:not([hidden], [type=radio]), :checked, select, textarea')?.focus();
    return () => {
      for (const element of covered) element.removeAttribute('inert');
      dialog.close();
    };
  }, []);
  return createPortal(
    <div className="dialog-backdrop">
      <dialog
        closedby="closerequest"
        ref={ref}
        className="dialog"
        data-size={size}
        aria-labelledby={titleId}
        onCancel={(event) => event.target === ref.current && onClose()}
      >
        <form
          onSubmit={(event) => {
            event.preventDefault();
            if (!submit?.disabled) submit?.run();
          }}
        >
          <div className="dialog-head row">
            <h2 id={titleId} className="clip">
              {title}
            </h2>
            <IconButton className="push" icon={X} label="Close" onClick={onClose} />
          </div>
          <div className="dialog-body stack">{children}</div>
          {error && <Notice tone="danger">{error.message}</Notice>}
          {submit && (
            <div className="dialog-foot row">
              {actions}
              <Button className="push" tone="quiet" onClick={onClose}>
                Cancel
              </Button>
              <Button type="submit" tone={submit.tone ?? 'primary'} disabled={submit.disabled}>
                {submit.label}
              </Button>
            </div>
          )}
        </form>
      </dialog>
    </div>,
    document.body,
  );
}
