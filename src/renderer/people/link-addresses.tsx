import type { ListedLink } from '../../shared/contract/people.ts';
import { CopyField } from '../ui/copy-field.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { QrCode } from './qr-code.tsx';

/** Another machine is offered only HTTPS, while that is served. The first address is this machine's. */
export function offeredUrls(urls: string[]) {
  const secure = urls.filter((url) => url.startsWith('https:'));
  return secure.length > 0 ? [urls[0]!, ...secure] : urls;
}

export function LinkAddresses({ link: { name, role, token, urls }, onClose }: { link: ListedLink; onClose(): void }) {
  const [own, ...outward] = offeredUrls(urls);
  const address = (url: string, where: string) => (
    <div key={url} className="link-address">
      <p className="note">{where}</p>
      <CopyField label={`Address at ${new URL(url).host}`} value={url} />
    </div>
  );
  return (
    <Dialog title={`Link for ${name}`} onClose={onClose}>
      <p>Whoever has this address is the {role}, so share it as you would a password.</p>
      {outward[0] && <QrCode text={outward[0]} label="The address, for a tablet’s camera" />}
      {outward.map((url) => address(url, `From another machine, at ${new URL(url).hostname}`))}
      {address(own!, 'On this machine')}
      {outward.length === 0 && (
        <Notice>For a tablet or another machine, switch on “Open to the network”, under Second desk.</Notice>
      )}
      <div className="link-address">
        <p className="note">The token alone, for a script</p>
        <CopyField label="Token" value={token} />
      </div>
    </Dialog>
  );
}
