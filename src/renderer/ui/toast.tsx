import './toast.css';
import { X } from 'lucide-react';
import { Button, IconButton } from './button.tsx';
import { Notice, type Tone } from './notice.tsx';
import { createStore, useStore } from './store.ts';

interface Toast {
  message: string;
  tone?: Tone;
  action?: { label: string; run(): void };
}

const SHOWN_MS = { info: 6000, warning: 10_000, danger: 15_000 };
const MOST_SHOWN = 3;

const toasts = createStore<Toast[]>([]);
const dismiss = (gone: Toast) => toasts.set(toasts.get().filter((other) => other !== gone));

/** A passing message that takes no focus and blocks nothing. */
export function toast(shown: Toast) {
  toasts.set([...toasts.get().filter((other) => other.message !== shown.message), shown].slice(-MOST_SHOWN));
  setTimeout(dismiss, SHOWN_MS[shown.tone ?? 'info'], shown);
}

export const toastError = (error: unknown) =>
  toast({ tone: 'danger', message: error instanceof Error ? error.message : String(error) });

export function Toasts() {
  return (
    <div className="toasts" aria-live="polite" data-above-dialogs>
      {useStore(toasts).map((shown) => (
        <Notice
          key={shown.message}
          tone={shown.tone}
          action={
            <>
              {shown.action && (
                <Button
                  small
                  onClick={() => {
                    dismiss(shown);
                    shown.action?.run();
                  }}
                >
                  {shown.action.label}
                </Button>
              )}
              <IconButton small icon={X} label="Dismiss" onClick={() => dismiss(shown)} />
            </>
          }
        >
          {shown.message}
        </Notice>
      ))}
    </div>
  );
}
