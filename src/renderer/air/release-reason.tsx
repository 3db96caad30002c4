import { useEffect, useState } from 'react';
import { LONGEST_REASON } from '../../shared/contract/desk.ts';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';
import { Notice } from '../ui/notice.tsx';
import { createStore, useStore } from '../ui/store.ts';

interface Question {
  text: string;
  /** The core's words for what holds the post. */
  warning: string;
  answer(reason?: string): void;
}

const asked = createStore<Question | undefined>(undefined);

/** Resolves to the editor's reason, or to nothing if they think better of it. */
export function askReleaseReason(text: string, warning: string) {
  asked.get()?.answer();
  return new Promise<string | undefined>((resolve) =>
    asked.set({ text, warning, answer: (reason) => (asked.set(undefined), resolve(reason)) }),
  );
}

export function ReleaseReason() {
  const question = useStore(asked);
  useEffect(() => () => asked.get()?.answer(), []);
  return question && <ReasonDialog title="Release a risky post" {...question} />;
}

export function ReasonDialog({ title, text, warning, answer }: Question & { title: string }) {
  const [reason, setReason] = useState('');
  return (
    <Dialog
      title={title}
      submit={{ label: 'Release', run: () => answer(reason), disabled: !reason.trim() }}
      onClose={() => answer()}
    >
      <Notice tone="warning">{warning}</Notice>
      <p dir="auto">{text}</p>
      <TextField
        label="Why may it air?"
        hint="The as-run log keeps this for good, with your name."
        maxLength={LONGEST_REASON}
        value={reason}
        onChange={setReason}
      />
    </Dialog>
  );
}
