import { useState } from 'react';
import { matchTitle } from '../../shared/match.ts';
import { changeSettings, useSettings } from '../core/settings.ts';
import { useCore } from '../core/use-core.ts';
import { count, dayOf, plural } from '../text/format.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Select } from '../ui/field.tsx';

const USUAL_DAYS = [7, 30, 90, 365];
const MOST_NAMED = 8;

export function KeepMatches() {
  const { keepDays } = useSettings();
  const [asked, setAsked] = useState<number>();
  const days = [...new Set([...USUAL_DAYS, keepDays ?? 7])].toSorted((a, b) => a - b);
  function choose(value: string) {
    const chosen = value ? Number(value) : null;
    if (chosen !== null && chosen < (keepDays ?? Infinity)) setAsked(chosen);
    else changeSettings({ keepDays: chosen });
  }
  return (
    <>
      <Select
        label="Keep matches"
        hint="Counted from when a match was played, last gained a post or was restored. Nothing is removed while the desk is live."
        value={String(keepDays ?? '')}
        options={[['', 'For ever'], ...days.map((each) => [String(each), `For ${plural(each, 'day')}`] as const)]}
        onChange={choose}
      />
      {asked && <Confirmation keepDays={asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}

function Confirmation({ keepDays, onClose }: { keepDays: number; onClose(): void }) {
  const expired = useCore('matches/expired', { keepDays }, { once: true }).data?.matches;
  function run() {
    changeSettings({ keepDays });
    onClose();
  }
  return (
    <Dialog
      title={`Keep matches for only ${plural(keepDays, 'day')}?`}
      submit={{ label: 'Delete older matches', tone: 'danger', run, disabled: !expired }}
      onClose={onClose}
    >
      <p>
        An older match is deleted without asking, with its posts and decisions.{' '}
        {expired && (expired.length > 0 ? 'These will go within the hour:' : 'None is that old yet.')}
      </p>
      {expired && expired.length > 0 && (
        <ul>
          {expired.slice(0, MOST_NAMED).map(({ id, match }) => (
            <li key={id}>
              {matchTitle(match)} <span className="note">{match.kickoff && dayOf(match.kickoff)}</span>
            </li>
          ))}
          {expired.length > MOST_NAMED && <li>and {count(expired.length - MOST_NAMED)} more</li>}
        </ul>
      )}
    </Dialog>
  );
}
