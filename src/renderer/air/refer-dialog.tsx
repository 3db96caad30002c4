import { useEffect, useState } from 'react';
import { LONGEST_REASON } from '../../shared/contract/desk.ts';
import type { Post } from '../../shared/post.ts';
import { useCommand } from '../core/use-core.ts';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/field.tsx';
import { createStore, useStore } from '../ui/store.ts';

interface Referring {
  matchId: number;
  post: Post;
}

const referring = createStore<Referring | undefined>(undefined);
const close = () => referring.set(undefined);

export const askToRefer = (matchId: number, post: Post) => referring.set({ matchId, post });

export function ReferDialog() {
  const asked = useStore(referring);
  useEffect(() => close, []);
  return asked && <NoteForReviewer {...asked} />;
}

function NoteForReviewer({ matchId, post }: Referring) {
  const [note, setNote] = useState('');
  const refer = useCommand('desk/refer', { inline: true });
  const run = () => refer.mutate({ matchId, postId: post.id, note }, { onSuccess: close });
  return (
    <Dialog
      title="Refer to the reviewer"
      submit={{ label: 'Refer', run, disabled: !note.trim() || refer.isPending }}
      error={refer.error}
      onClose={close}
    >
      <p dir="auto">{post.text}</p>
      <TextField
        label="What should they check?"
        hint="It cannot air until they clear it. The as-run log keeps this note, with your name."
        maxLength={LONGEST_REASON}
        value={note}
        onChange={setNote}
      />
    </Dialog>
  );
}
