import { KeyRound } from 'lucide-react';
import { useState } from 'react';
import type { TokenName } from '../../shared/contract/upkeep.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';

const CUT_OFF: Record<TokenName, string> = {
  desk: 'Every other desk, control surface and script is cut off until it has the new token. People’s links keep working.',
  output: 'Every overlay and feed goes blank until it has its new address.',
  posts: 'Your own feed is refused until it has the new token.',
};

export function RotateToken({ which }: { which: TokenName }) {
  const [isOpen, setOpen] = useState(false);
  const hasLink = useCore('me', {}).data?.hasLink;
  const rotate = useCommand('tokens/rotate', { inline: true });
  const onSuccess = ({ token }: { token: string }) => {
    setOpen(false);
    if (which !== 'desk' || hasLink) return;
    const query = new URLSearchParams(location.search);
    query.set('token', token);
    location.search = String(query);
  };
  return (
    <>
      <Button icon={KeyRound} onClick={() => setOpen(true)}>
        Replace the {which} token
      </Button>
      {isOpen && (
        <Dialog
          title={`Replace the ${which} token?`}
          submit={{ label: 'Replace', tone: 'danger', run: () => rotate.mutate({ which }, { onSuccess }) }}
          error={rotate.error}
          onClose={() => setOpen(false)}
        >
          <p>{CUT_OFF[which]}</p>
        </Dialog>
      )}
    </>
  );
}
