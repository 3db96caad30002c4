import { Copy } from 'lucide-react';
import { useRef } from 'react';
import { Button } from './button.tsx';
import { toast } from './toast.tsx';

export function CopyField({ label, value }: { label: string; value: string }) {
  const input = useRef<HTMLInputElement>(null);
  const copy = () => {
    input.current?.select();
    // The Clipboard API is missing on plain HTTP, which a second desk may use.
    if (document.execCommand('copy')) toast({ message: 'Copied.' });
  };
  return (
    <div className="row">
      <input ref={input} className="input" style={{ flex: 1 }} readOnly aria-label={label} value={value} />
      <Button icon={Copy} onClick={copy}>
        Copy
      </Button>
    </div>
  );
}
