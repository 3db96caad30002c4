import { ArrowLeftRight } from 'lucide-react';
import { useState } from 'react';
import type { StoredMatch } from '../../shared/contract/matches.ts';
import type { Team } from '../../shared/match.ts';
import { useCommand } from '../core/use-core.ts';
import { LOCAL_ZONE, dayOf, fromLocalInput, timeOfDay, toLocalInput } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextArea, TextField } from '../ui/field.tsx';

type Draft = Record<Exclude<keyof Team, 'code'>, string> & Pick<Team, 'code'>;

const listOf = (text: string) =>
  [...new Set(text.split(/[,\n]/).map((item) => item.trim().replace(/^[#@]/, '')))].filter(Boolean);

const draftOf = (team: Team): Draft => ({
  ...team,
  manager: team.manager ?? '',
  nicknames: team.nicknames.join(', '),
  tags: team.tags.join(', '),
  squad: team.squad.join(', '),
});

const teamOf = (draft: Draft): Team => ({
  ...draft,
  manager: draft.manager.trim() || undefined,
  nicknames: listOf(draft.nicknames),
  tags: listOf(draft.tags),
  squad: listOf(draft.squad),
});

const minuteOf = (kickoff?: string) => (kickoff ? toLocalInput(kickoff).slice(0, 16) : '');

export function EditMatch({ stored, onClose }: { stored: StoredMatch; onClose(): void }) {
  const guess = stored.isKickoffGuessed ? stored.match.kickoff : undefined;
  // As it was on opening. The core applies only what differs from this, so another desk's save is kept.
  const [base] = useState(guess ? { ...stored.match, kickoff: undefined } : stored.match);
  const [home, setHome] = useState(draftOf(base.home));
  const [away, setAway] = useState(draftOf(base.away));
  const [typedKickoff, setTypedKickoff] = useState(minuteOf(base.kickoff));
  const update = useCommand('matches/update', { inline: true });
  const run = () => {
    const kickoff = typedKickoff === minuteOf(base.kickoff) ? base.kickoff : fromLocalInput(typedKickoff);
    const match = { ...base, home: teamOf(home), away: teamOf(away), kickoff };
    update.mutate({ matchId: stored.id, base, match }, { onSuccess: onClose });
  };
  const swap = () => {
    setHome(away);
    setAway(home);
  };
  return (
    <Dialog
      title="Edit match"
      size="wide"
      submit={{ label: 'Save', run, disabled: update.isPending }}
      error={update.error}
      onClose={onClose}
      actions={
        <span className="note">Separate names with commas or new lines. Saving judges the match’s posts again.</span>
      }
    >
      <div className="columns teams">
        <TeamFields legend="Home" draft={home} onChange={setHome} />
        <TeamFields legend="Away" draft={away} onChange={setAway} />
      </div>
      <div className="columns teams">
        <TextField
          label={`Kick-off (${LOCAL_ZONE})`}
          type="datetime-local"
          hint={guess && `Left empty, it is guessed from the posts: ${dayOf(guess)}, ${timeOfDay(guess)}.`}
          value={typedKickoff}
          onChange={setTypedKickoff}
        />
        <div className="swap-sides">
          <Button icon={ArrowLeftRight} onClick={swap}>
            Swap home and away
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

function TeamFields({ legend, draft, onChange }: { legend: string; draft: Draft; onChange(draft: Draft): void }) {
  const bind = (key: Exclude<keyof Draft, 'code'>) => ({
    value: draft[key],
    onChange: (value: string) => onChange({ ...draft, [key]: value }),
  });
  return (
    <fieldset className="stack">
      <legend className="eyebrow">{legend}</legend>
      <div className="columns">
        <TextField label="Name" required maxLength={100} {...bind('name')} />
        <TextField label="Short name" required maxLength={100} {...bind('shortName')} />
      </div>
      <TextField label="Manager" maxLength={100} {...bind('manager')} />
      <TextArea label="Nicknames" rows={2} {...bind('nicknames')} />
      <TextField label="Hashtags and handles" {...bind('tags')} />
      <TextArea label="Squad" rows={4} {...bind('squad')} />
    </fieldset>
  );
}
