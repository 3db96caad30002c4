import { useState } from 'react';
import type { Named } from '../../shared/contract/crowd.ts';
import { type Match, Side } from '../../shared/match.ts';
import { send } from '../air/air-state.ts';
import { may } from '../core/role.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { count } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Choice, TextField } from '../ui/field.tsx';
import { Counted, useCount } from './counted.tsx';

const STATUSES = { unlisted: 'In no squad', struck: 'Struck', held: 'On the term list' };

export function Players({ matchId }: { matchId: number }) {
  const counted = useCount('crowd/players', { matchId });
  const match = useCore('match', { matchId }).data?.match;
  const [adding, setAdding] = useState<Named>();
  // The list keeps its order under the pointer, so that a recount cannot put another name under a click.
  const [heldOrder, setHeldOrder] = useState<string[]>();
  const names = counted.data?.names ?? [];
  const listed = heldOrder?.flatMap((held) => names.filter(({ name }) => name === held)) ?? names;
  return (
    <div className="crowd-parts">
      <Counted subject={{ kind: 'players', matchId }} count={counted}>
        Only names from the squads air, as they are spelt there. A fan counts once for each player whom they name.
      </Counted>
      <section className="crowd-list" aria-label="Names">
        <h2 className="eyebrow">Names in the posts</h2>
        <ul
          onPointerEnter={() => setHeldOrder([...new Set(names.map(({ name }) => name))])}
          onPointerLeave={() => setHeldOrder(undefined)}
        >
          {match &&
            listed.map((named) => (
              <Name key={`${named.side} ${named.name}`} {...{ matchId, match, named }} onAdd={() => setAdding(named)} />
            ))}
        </ul>
        {names.length === 0 && <p className="note">Nobody has been named yet.</p>}
      </section>
      {adding && match && <AddPlayer {...{ matchId, match }} named={adding} onClose={() => setAdding(undefined)} />}
    </div>
  );
}

interface NameProps {
  matchId: number;
  match: Match;
  named: Named;
}

function Name({ matchId, match, named: { name, side, status, voices }, onAdd }: NameProps & { onAdd(): void }) {
  const isStruck = status === 'struck';
  const verb = isStruck ? 'Put back' : 'Strike';
  return (
    <li className="row" data-status={status}>
      <div className="crowd-name">
        <b className="clip">{name}</b>
        <span className="note clip">
          {count(voices)} · {status === 'listed' ? side && match[side].shortName : STATUSES[status]}
        </span>
      </div>
      {status === 'unlisted' && may('matches/update') && (
        <Button small aria-label={`Add ${name} to a squad`} onClick={onAdd}>
          Add
        </Button>
      )}
      {may('crowd/strike') && (
        <Button
          small
          tone="quiet"
          aria-label={`${verb} ${name}`}
          onClick={() => send('crowd/strike', { matchId, name, struck: !isStruck })}
        >
          {verb}
        </Button>
      )}
    </li>
  );
}

/** The crowd's spelling is only a start: the editor confirms the name, and says whose player it is. */
function AddPlayer({ matchId, match, named, onClose }: NameProps & { onClose(): void }) {
  const [name, setName] = useState(named.name);
  const [side, setSide] = useState<Side>();
  const update = useCommand('matches/update', { inline: true });
  function run() {
    const team = match[side!];
    const edited = { ...match, [side!]: { ...team, squad: [...team.squad, name.trim()] } };
    update.mutate({ matchId, base: match, match: edited }, { onSuccess: onClose });
  }
  return (
    <Dialog
      title="Add a player"
      submit={{ label: 'Add to the squad', run, disabled: !side || !name.trim() || update.isPending }}
      error={update.error}
      onClose={onClose}
    >
      <TextField label="Name, as it should air" maxLength={100} value={name} onChange={setName} />
      {Side.options.map((each) => (
        <Choice
          key={each}
          group="side"
          label={match[each].name}
          checked={side === each}
          onChange={() => setSide(each)}
        />
      ))}
    </Dialog>
  );
}
