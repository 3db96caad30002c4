import { useCore } from '../core/use-core.ts';
import { LOCAL_ZONE, fromLocalInput } from '../text/format.ts';
import { TextField } from '../ui/field.tsx';
import { SuggestField } from '../ui/suggest-field.tsx';

export const NO_NAMES = { home: '', away: '', kickoff: '' };
export type Names = typeof NO_NAMES;

/** As the core reads a match file. */
export const asMatchFile = (names: Names) => ({ ...names, kickoff: fromLocalInput(names.kickoff) });

export function MatchNames({ names, onChange }: { names: Names; onChange(names: Names): void }) {
  const clubs = useCore('clubs', {}).data?.names ?? [];
  const team = { suggestions: clubs, required: true, maxLength: 100 };
  return (
    <>
      <div className="columns">
        <SuggestField
          label="Home team"
          placeholder="Any club or country"
          {...team}
          value={names.home}
          onChange={(home) => onChange({ ...names, home })}
        />
        <SuggestField
          label="Away team"
          placeholder="Any club or country"
          {...team}
          value={names.away}
          onChange={(away) => onChange({ ...names, away })}
        />
      </div>
      <TextField
        label="Kick-off"
        type="datetime-local"
        hint={`In ${LOCAL_ZONE} time. Left empty, it is found from the posts.`}
        value={names.kickoff}
        onChange={(kickoff) => onChange({ ...names, kickoff })}
      />
    </>
  );
}
