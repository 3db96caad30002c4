import { DatabaseBackup } from 'lucide-react';
import { changeSettings, useSettings } from '../core/settings.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { count, dayOf, plural, timeOfDay } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { CopyField } from '../ui/copy-field.tsx';
import { Select } from '../ui/field.tsx';
import { PageSection } from '../ui/page.tsx';

const USUAL_DAYS = [7, 30, 90, 365];

export function DataSettings() {
  const { keepDays } = useSettings();
  const backups = useCore('backups', {}).data?.backups ?? [];
  const backUp = useCommand('backups/create');
  const [latest] = backups;
  const days = [...new Set([...USUAL_DAYS, keepDays ?? 7])].toSorted((a, b) => a - b);
  return (
    <PageSection
      title="Stored data"
      about="To go back to a backup, choose Restore a Backup in the app’s Touchline menu (Alt shows it), or close Touchline and run “touchline restore FILE”."
    >
      <Select
        label="Keep matches"
        hint="Counted from when a match was played or last gained a post. Nothing is removed while the desk is live."
        value={String(keepDays ?? '')}
        options={[['', 'For ever'], ...days.map((each) => [String(each), `For ${plural(each, 'day')}`] as const)]}
        onChange={(value) => changeSettings({ keepDays: value ? Number(value) : null })}
      />
      <div className="row">
        <Button icon={DatabaseBackup} disabled={backUp.isPending} onClick={() => backUp.mutate({})}>
          {backUp.isPending ? 'Backing up…' : 'Back up now'}
        </Button>
        <p className="note clip">
          {latest
            ? `${plural(backups.length, 'backup')}. Latest: ${dayOf(latest.atMs)}, ${timeOfDay(latest.atMs)}, ${count(Math.ceil(latest.bytes / 2 ** 20))} MB.`
            : 'There is no backup yet.'}
        </p>
      </div>
      {latest && <CopyField label="The latest backup" value={latest.path} />}
    </PageSection>
  );
}
