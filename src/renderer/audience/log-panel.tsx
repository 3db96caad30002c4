import { BrainCircuit, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Audience, Variant } from '../../shared/contract/audience.ts';
import { pathOf } from '../core/connection.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { count, plural } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { DoubtDialog } from '../ui/doubt-dialog.tsx';
import { Select } from '../ui/field.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Progress } from '../ui/progress.tsx';
import { toastError } from '../ui/toast.tsx';
import { LogImports } from './log-imports.tsx';
import { VARIANT_NAMES } from './model-panel.tsx';
import { NumberInput } from './number-input.tsx';
import { Panel } from './panel.tsx';
import type { Namer } from './topic-names.ts';

const VARIANTS = Object.entries(VARIANT_NAMES) as [Variant, string][];

export function LogPanel({
  matchId,
  nameOf,
  simulateButton,
}: {
  matchId: number;
  nameOf: Namer;
  simulateButton: ReactNode;
}) {
  const { topics = [], training, report } = useCore('audience', { audience: matchId }).data ?? {};
  const importLog = useCommand('audience/import', { inline: true });
  const check = useCommand('audience/import/check', { inline: true });
  const train = useCommand('audience/train', { inline: true });
  const [variant, setVariant] = useState<Variant>('best');
  const total = (field: 'shown' | 'engaged') => topics.reduce((sum, topic) => sum + topic[field], 0);
  const hasLog = total('shown') + total('engaged') > 0;
  const error = check.error ?? importLog.error ?? train.error;
  const imported = importLog.data;
  const isImporting = check.isPending || importLog.isPending;
  function store(path: string) {
    check.reset();
    importLog.mutate({ matchId, path });
  }
  function choose(path: string) {
    importLog.reset();
    check.mutate({ matchId, path }, { onSuccess: ({ doubts }) => doubts.length === 0 && store(path) });
  }
  const about = hasLog
    ? `${plural(total('shown'), 'impression')} and ${plural(total('engaged'), 'engagement')}.`
    : 'This match has no log yet.';

  return (
    <Panel title="Viewers’ log" about={about}>
      {hasLog ? (
        <TopicTotals matchId={matchId} topics={topics} nameOf={nameOf} />
      ) : (
        <p>
          A log says which posts each viewer was shown, and which they engaged with. The viewer feed keeps one by
          itself. Or import your app’s own, with the columns <code>user_id</code>, <code>topic</code> or{' '}
          <code>post_id</code>, <code>shown_at</code> and <code>engaged_at</code>. After three periods there is enough
          to train on.
        </p>
      )}
      <LogImports matchId={matchId} onRemoved={importLog.reset} />
      {error && <Notice tone="danger">{error.message}</Notice>}
      {imported && (
        <Notice tone={imported.warnings.length > 0 ? 'warning' : 'info'}>
          {imported.replaced && 'Replaced the earlier import. '}
          Added {plural(imported.added, 'event')}: {count(imported.duplicates)} known already, {count(imported.skipped)}{' '}
          skipped.
          {imported.warnings.slice(0, 3).map((warning) => (
            <p key={warning} className="note">
              {warning}
            </p>
          ))}
        </Notice>
      )}
      {(training || isImporting) && <Progress label={training?.message ?? 'Importing'} share={training?.share} />}
      <div className="row wrap">
        <FileButton
          icon={Upload}
          disabled={isImporting}
          onFiles={([file]) => void pathOf(file!).then(choose, toastError)}
        >
          Import a log
        </FileButton>
        {hasLog ? (
          <div className="row push">
            <Select<Variant> bare label="Model" value={variant} options={VARIANTS} onChange={setVariant} />
            <Button
              tone="primary"
              icon={BrainCircuit}
              disabled={training !== undefined}
              onClick={() => (importLog.reset(), train.mutate({ matchId, variant }))}
            >
              {report ? 'Train again' : 'Train'}
            </Button>
          </div>
        ) : (
          simulateButton
        )}
      </div>
      {check.isSuccess && check.data.doubts.length > 0 && (
        <DoubtDialog
          doubts={check.data.doubts}
          safeLabel="Do not import"
          answer={(anyway) => (anyway ? store(check.variables.path) : check.reset())}
        />
      )}
    </Panel>
  );
}

function TopicTotals({ matchId, topics, nameOf }: { matchId: number; topics: Audience['topics']; nameOf: Namer }) {
  const setValue = useCommand('audience/value');
  return (
    <div className="audience-scroll">
      <table className="audience-table">
        <thead>
          <tr>
            <th>Topic</th>
            <th className="figure">Shown</th>
            <th className="figure">Engaged</th>
            <th className="figure" title="What an engagement with it is worth in a slate. 0 keeps it out.">
              Value
            </th>
          </tr>
        </thead>
        <tbody>
          {topics
            .toSorted((a, b) => a.topic.localeCompare(b.topic, 'en', { numeric: true }))
            .map(({ topic, shown, engaged, value }) => (
              <tr key={topic}>
                <td>{nameOf(topic)}</td>
                <td className="figure">{count(shown)}</td>
                <td className="figure">{count(engaged)}</td>
                <td className="figure">
                  <NumberInput
                    label={`Value of ${nameOf(topic)}`}
                    value={value}
                    onCommit={(next) => setValue.mutate({ matchId, topic, value: next })}
                  />
                </td>
              </tr>
            ))}
        </tbody>
      </table>
    </div>
  );
}
