import { Plus } from 'lucide-react';
import { useState } from 'react';
import { POLL_LIMITS } from '../../shared/contract/crowd.ts';
import { useCommand } from '../core/use-core.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Choice, TextField } from '../ui/field.tsx';

const BLANK = { label: '', terms: '' };

interface PollDialogProps {
  matchId: number;
  onOpened(pollId: number): void;
  onClose(): void;
}

export function PollDialog({ matchId, onOpened, onClose }: PollDialogProps) {
  const [question, setQuestion] = useState('');
  const [answers, setAnswers] = useState([BLANK, BLANK]);
  const [isFromKickoff, setFromKickoff] = useState(false);
  const open = useCommand('crowd/open-poll', { inline: true });
  const edit = (at: number, change: Partial<typeof BLANK>) =>
    setAnswers(answers.with(at, { ...answers[at]!, ...change }));

  function run() {
    const options = answers
      .filter(({ label, terms }) => (label + terms).trim())
      .map(({ label, terms }) => ({
        label,
        terms: (terms.trim() || label).split(/,|\s(?=#)/).filter((term) => term.trim()),
      }));
    const from = isFromKickoff ? 'kick-off' : 'now';
    open.mutate({ matchId, question, options, from }, { onSuccess: ({ id }) => (onOpened(id), onClose()) });
  }

  const another = answers.length < POLL_LIMITS.options && (
    <Button icon={Plus} onClick={() => setAnswers([...answers, BLANK])}>
      Another answer
    </Button>
  );
  return (
    <Dialog
      title="New poll"
      submit={{ label: 'Open the poll', run, disabled: open.isPending }}
      actions={another}
      error={open.error}
      onClose={onClose}
    >
      <TextField label="Question" maxLength={POLL_LIMITS.question} value={question} onChange={setQuestion} />
      {answers.map(({ label, terms }, at) => (
        <div key={at} className="columns">
          <TextField
            label={`Answer ${at + 1}`}
            maxLength={POLL_LIMITS.label}
            value={label}
            onChange={(text) => edit(at, { label: text })}
          />
          <TextField
            label={`Tags or words for answer ${at + 1}`}
            placeholder={label || '#tag, word'}
            value={terms}
            onChange={(text) => edit(at, { terms: text })}
          />
        </div>
      ))}
      <Choice
        label="Count posts since kick-off too"
        hint="Their authors were not answering this question, so word it to suit."
        checked={isFromKickoff}
        onChange={setFromKickoff}
      />
    </Dialog>
  );
}
