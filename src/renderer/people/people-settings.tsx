import './people.css';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { LONGEST_NAME, type ListedLink } from '../../shared/contract/people.ts';
import { Role } from '../../shared/roles.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { capital } from '../text/format.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Choice, TextField } from '../ui/field.tsx';
import { PageSection } from '../ui/page.tsx';
import { LinkAddresses } from './link-addresses.tsx';

const DUTIES: Record<Role, string> = {
  producer: 'Everything, including settings, keys and these links.',
  editor: 'Approves posts, and orders the rundown.',
  operator: 'Takes, clears and holds.',
  reviewer: 'Releases risks, and answers referred posts.',
  presenter: 'Reads what is on air and next.',
};

type Open = { dialog: 'new' } | { dialog: 'address' | 'revoke'; link: ListedLink };

export function PeopleSettings() {
  const links = useCore('links', {}).data?.links ?? [];
  const [open, setOpen] = useState<Open>();
  const close = () => setOpen(undefined);
  return (
    <PageSection
      title="People"
      about="Give each person or panel a link of their own, with a role. The as-run log gives its name, and all but a presenter can panic."
    >
      {links.length > 0 && (
        <ul className="link-list" aria-label="Links">
          {links.map((link) => (
            <li key={link.id}>
              <bdi className="clip">{link.name}</bdi>
              <Badge>{capital(link.role)}</Badge>
              <span className="note clip">{DUTIES[link.role]}</span>
              <Button
                small
                aria-label={`Address for ${link.name}`}
                onClick={() => setOpen({ dialog: 'address', link })}
              >
                Address
              </Button>
              <Button
                small
                tone="quiet"
                aria-label={`Revoke ${link.name}`}
                onClick={() => setOpen({ dialog: 'revoke', link })}
              >
                Revoke
              </Button>
            </li>
          ))}
        </ul>
      )}
      <div className="row">
        <Button icon={Plus} onClick={() => setOpen({ dialog: 'new' })}>
          New link
        </Button>
      </div>
      {open?.dialog === 'new' && <NewLink onMade={(link) => setOpen({ dialog: 'address', link })} onClose={close} />}
      {open?.dialog === 'address' && <LinkAddresses link={open.link} onClose={close} />}
      {open?.dialog === 'revoke' && <Revoke link={open.link} onClose={close} />}
    </PageSection>
  );
}

function NewLink({ onMade, onClose }: { onMade(link: ListedLink): void; onClose(): void }) {
  const [name, setName] = useState('');
  const [role, setRole] = useState<Role>('editor');
  const create = useCommand('links/create', { inline: true });
  const run = () => create.mutate({ name, role }, { onSuccess: onMade });
  return (
    <Dialog
      title="New link"
      submit={{ label: 'Make the link', run, disabled: !name.trim() || create.isPending }}
      error={create.error}
      onClose={onClose}
    >
      <TextField label="Person or panel" maxLength={LONGEST_NAME} value={name} onChange={setName} />
      <fieldset className="stack" aria-label="Role">
        {Role.options.map((option) => (
          <Choice
            key={option}
            group="role"
            label={capital(option)}
            hint={DUTIES[option]}
            checked={role === option}
            onChange={() => setRole(option)}
          />
        ))}
      </fieldset>
    </Dialog>
  );
}

function Revoke({ link: { id, name, role }, onClose }: { link: ListedLink; onClose(): void }) {
  const revoke = useCommand('links/revoke', { inline: true });
  const run = () => revoke.mutate({ id }, { onSuccess: onClose });
  return (
    <Dialog
      title={`Revoke the link for ${name}?`}
      submit={{ label: 'Revoke', tone: 'danger', run, disabled: revoke.isPending }}
      error={revoke.error}
      onClose={onClose}
    >
      <p>Whatever uses it is cut off at once. Its decisions stand, and the other links keep working.</p>
      {role === 'producer' && <p>A producer can read every token and link. Replace any that they should not keep.</p>}
    </Dialog>
  );
}
