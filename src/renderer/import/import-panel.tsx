import { CircleAlert, CircleCheck, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { chosenScreen, openDesk } from '../core/navigation.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { count, percent, plural } from '../text/format.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Spinner } from '../ui/placeholder.tsx';
import { Progress } from '../ui/progress.tsx';
import { type ImportStep, importStep } from './import-flow.ts';

const COUNTS = [
  ['read', 'Read'],
  ['added', 'New'],
  ['duplicates', 'Known'],
  ['skipped', 'Skipped'],
] as const;

/** Shows any running import, whoever started it. It blocks nothing, since a match may be on. */
export function ImportProgress({ title }: { title?: string }) {
  const importing = useCore('status', {}).data?.importing;
  const cancel = useCommand('import/cancel');
  if (!importing && !title) return null;
  return (
    <section className="import-panel stack" aria-label="Import">
      <div className="row">
        <Spinner />
        <h2 className="clip">Importing {importing?.file ?? title}</h2>
      </div>
      <Progress label="Import progress" share={importing?.share} />
      <div className="row">
        <span className="note figure">
          {importing ? `${count(importing.read)} read · ${percent(importing.share)}` : 'Working…'}
        </span>
        <Button small className="push" disabled={!importing} onClick={() => cancel.mutate({})}>
          Cancel
        </Button>
      </div>
    </section>
  );
}

export function ImportResult({ done: { title, summaries, errors } }: { done: ImportStep & { step: 'done' } }) {
  const openButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    // At the desk, the editor's next key is meant for a post.
    if (chosenScreen.get() === 'matches') openButton.current?.focus();
  }, []);
  const close = () => importStep.set(undefined);
  const total = (key: (typeof COUNTS)[number][0] | 'unplaced' | 'replaced') =>
    summaries.reduce((sum, summary) => sum + summary[key], 0);
  const gains = [
    ...Map.groupBy(
      summaries.flatMap(({ matches }) => matches),
      ({ id }) => id,
    ).values(),
  ];
  const matchId = summaries.findLast((summary) => summary.matchId)?.matchId ?? gains[0]?.[0]!.id;
  const cancelled = summaries.some((summary) => summary.cancelled);
  const outcome = summaries.length === 0 ? 'Could not import' : cancelled ? 'Stopped importing' : 'Imported';
  const warnings = summaries.flatMap((summary) => summary.warnings);
  return (
    <section className="import-panel stack" aria-label="Import" aria-live="polite">
      <div className="row">
        {errors.length > 0 || cancelled ? <CircleAlert /> : <CircleCheck />}
        <h2 className="clip" title={title}>
          {outcome} {title}
        </h2>
        <IconButton small className="push" icon={X} label="Close" onClick={close} />
      </div>
      {summaries.length > 0 && (
        <dl className="columns figure">
          {COUNTS.map(([key, label]) => (
            <div key={key}>
              <dt className="note">{label}</dt>
              <dd>{count(total(key))}</dd>
            </div>
          ))}
        </dl>
      )}
      {gains.map((ofMatch) => (
        <p key={ofMatch[0]!.id}>
          <b>{ofMatch[0]!.title}</b> gained{' '}
          {plural(
            ofMatch.reduce((sum, { gained }) => sum + gained, 0),
            'post',
          )}
          .
        </p>
      ))}
      {total('replaced') > 0 && <p>This replaces an earlier import, which was read another way.</p>}
      {total('unplaced') > 0 && (
        <Notice tone="warning">
          In no match: {plural(total('unplaced'), 'post')}. They are listed under Matches, and join one that is created
          for their hours.
        </Notice>
      )}
      {cancelled && <p className="note">What was read is kept. Import the file again to add the rest.</p>}
      {errors.map((error, index) => (
        <Notice key={index} tone="danger">
          {error}
        </Notice>
      ))}
      {warnings.map((warning, index) => (
        <Notice key={index} tone="warning">
          {warning}
        </Notice>
      ))}
      {matchId && (
        <Button
          ref={openButton}
          tone="primary"
          onClick={() => {
            openDesk(matchId);
            close();
          }}
        >
          Open on the desk
        </Button>
      )}
    </section>
  );
}
