import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { Notice } from './notice.tsx';

interface Props {
  doubts: string[];
  safeLabel: string;
  answer(anyway?: boolean): void;
}

/** Asked before a file that seems to be another match's is stored. Enter takes the safe way. */
export function DoubtDialog({ doubts, safeLabel, answer }: Props) {
  return (
    <Dialog
      title="Is this the right match?"
      submit={{ label: safeLabel, run: () => answer(false) }}
      actions={<Button onClick={() => answer(true)}>Import anyway</Button>}
      onClose={() => answer()}
    >
      {doubts.map((doubt) => (
        <Notice key={doubt} tone="warning">
          {doubt}
        </Notice>
      ))}
      <p className="note">Nothing has been stored yet.</p>
    </Dialog>
  );
}
