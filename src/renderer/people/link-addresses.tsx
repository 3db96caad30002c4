import type { ListedLink } from '../../shared/contract/people.ts';
import { useSettings } from '../core/settings.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';

/** Another machine is offered only HTTPS, while that is served. The first address is this machine's. */
export function offeredUrls(urls: string[]) {
  const secure = urls.filter((url) => url.startsWith('https:'));
  return secure.length > 0 ? [urls[0]!, ...secure] : urls;
}

export function LinkAddresses({ link: { name, role, token, urls }, onClose }: { link: ListedLink; onClose(): void }) {
  const { openToNetwork } = useSettings();
  return (
    <Dialog title={`The link of ${name}`} onClose={onClose}>
      <p>Whoever has this address is the {role}, so share it as you would a password.</p>
      {offeredUrls(urls).map((url) => (
        <CopyField key={url} label={`Address at ${new URL(url).host}`} value={url} />
      ))}
      {!openToNetwork && (
        <Notice>It works only on this machine until you tick “Open to the network”, under Second desk.</Notice>
      )}
      <p className="note">A control surface or a script takes the token alone.</p>
      <CopyField label="Token" value={token} />
    </Dialog>
  );
}
