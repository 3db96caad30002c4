import { useMutation } from '@tanstack/react-query';
import { FilePlus } from 'lucide-react';
import { useState } from 'react';
import type { JobKind } from '../../../shared/lab-training.ts';
import { matchTitle } from '../../../shared/match.ts';
import { call, pathOf } from '../../core/connection.ts';
import { useCore } from '../../core/use-core.ts';
import { dayOf, plural } from '../../text/format.ts';
import { Chip } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Choice } from '../../ui/field.tsx';
import { FileButton } from '../../ui/file-button.tsx';
import { useJob } from './job-status.tsx';

const FILES_WANTED: Record<JobKind, string> = {
  train: 'Posts with like counts, or JSON Lines or CSV with text and airable, toxic or sentiment.',
  tune: 'It needs like counts, toxic labels and sentiment labels.',
  'engagement-models': 'Posts with like counts, in any format that Touchline reads.',
  moderators: 'JSON Lines or CSV with text and toxic. A file named like posts.test.jsonl is held out whole.',
};

/** The data that the user has chosen for a job, and the way to start it. */
export function useJobForm(kind: JobKind, openMatchId?: number) {
  const [choices, setChoices] = useState({
    matchIds: openMatchId ? [openMatchId] : [],
    labels: true,
    files: [] as File[],
  });
  // The demo's like counts are invented, and a replay is a passing copy of a match that is listed itself.
  const matches = useCore('matches', {}).data?.matches.filter((each) => each.kind === 'real' && each.posts > 0) ?? [];
  const matchIds = choices.matchIds.filter((id) => matches.some((match) => match.id === id));
  const takes = { matches: kind !== 'moderators', labels: kind !== 'engagement-models' };
  const request = { kind, matchIds: takes.matches ? matchIds : [], labels: takes.labels && choices.labels };
  const starting = useMutation({
    async mutationFn(fromScratch: boolean) {
      const paths = await Promise.all(choices.files.map(pathOf));
      const whole = { ...request, fromScratch };
      return paths.length > 0 ? call('lab/job/start-with-files', { ...whole, paths }) : call('lab/job/start', whole);
    },
  });
  const isBusy = useJob()?.state === 'running' || starting.isPending;
  const hasData = request.matchIds.length + choices.files.length > 0 || request.labels;
  const change = (part: Partial<typeof choices>) => setChoices({ ...choices, ...part });
  return { kind, takes, matches, choices, change, starting, canStart: hasData && !isBusy };
}

export function JobData({ form: { kind, takes, matches, choices, change } }: { form: ReturnType<typeof useJobForm> }) {
  const { matchIds, labels, files } = choices;
  const tick = (id: number, on: boolean) =>
    change({ matchIds: on ? [...matchIds, id] : matchIds.filter((other) => other !== id) });
  return (
    <>
      {takes.labels && (
        <Choice
          label="Your labels"
          hint="The desk’s approvals, takes and rejections, and your answers in Teach, in every match."
          checked={labels}
          onChange={(on) => change({ labels: on })}
        />
      )}
      {takes.matches && matches.length > 0 && (
        <fieldset className="lab-choices">
          <legend className="eyebrow">Like counts of stored matches</legend>
          {matches.map(({ id, match, posts }) => (
            <Choice
              key={id}
              label={matchTitle(match)}
              hint={[match.kickoff && dayOf(match.kickoff), plural(posts, 'post')].filter(Boolean).join(' · ')}
              checked={matchIds.includes(id)}
              onChange={(on) => tick(id, on)}
            />
          ))}
        </fieldset>
      )}
      <div className="row">
        <FileButton multiple icon={FilePlus} onFiles={(added) => change({ files: [...files, ...added] })}>
          Add files
        </FileButton>
        <p className="note">{FILES_WANTED[kind]}</p>
      </div>
      {files.length > 0 && (
        <ul className="chips">
          {files.map((file, index) => (
            <Chip
              key={index}
              removeLabel={`Leave out ${file.name}`}
              onRemove={() => change({ files: files.toSpliced(index, 1) })}
            >
              {file.name}
            </Chip>
          ))}
        </ul>
      )}
    </>
  );
}

/** Asks which data to use, and starts a comparison. */
export function JobButton({ kind, label, matchId }: { kind: JobKind; label: string; matchId?: number }) {
  const [isOpen, setOpen] = useState(false);
  const form = useJobForm(kind, matchId);
  const close = () => setOpen(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>{label}…</Button>
      {isOpen && (
        <Dialog
          title={label}
          error={form.starting.error}
          submit={{
            label: 'Start',
            disabled: !form.canStart,
            run: () => form.starting.mutate(false, { onSuccess: close }),
          }}
          onClose={close}
        >
          <JobData form={form} />
        </Dialog>
      )}
    </>
  );
}
