import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';

/** Asked before a file that seems to be another match's is stored. Enter takes the safe way. */
export function DoubtDialog({ doubts, answer }: { doubts: string[]; answer(anyway?: boolean): void }) {
  return (
    <Dialog
      title="Is this the right match?"
      submit={{ label: 'Choose another match', run: () => answer(false) }}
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
