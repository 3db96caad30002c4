import { Download } from 'lucide-react';
import { useState } from 'react';
import type { z } from 'zod';
import type { ExportRequest } from '../../../shared/contract/queues.ts';
import { EXPORTS, isAllowed } from '../../../shared/roles.ts';
import { download } from '../../core/connection.ts';
import { ownRole } from '../../core/role.ts';
import { IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Choice } from '../../ui/field.tsx';

const FORMATS = [
  ['csv', 'CSV', 'For a spreadsheet.'],
  ['jsonl', 'JSON Lines', 'For a script.'],
] as const;

/** Saves a queue or a match, with its scores. `what` completes "Export …". */
export function ExportButton({
  request,
  what,
  small,
}: {
  request: z.input<typeof ExportRequest>;
  what: string;
  small?: boolean;
}) {
  const [isOpen, setOpen] = useState(false);
  const [format, setFormat] = useState<ExportRequest['format']>('csv');
  const run = () => {
    download('/v1/export', { ...request, format });
    setOpen(false);
  };
  if (!isAllowed(ownRole(), EXPORTS)) return null;
  return (
    <>
      <IconButton icon={Download} small={small} label={`Export ${what}`} onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title={`Export ${what}`} submit={{ label: 'Export', run }} onClose={() => setOpen(false)}>
          {FORMATS.map(([value, label, hint]) => (
            <Choice
              key={value}
              group="format"
              label={label}
              hint={hint}
              checked={format === value}
              onChange={() => setFormat(value)}
            />
          ))}
          <p className="note">Touchline reads either back. A post that its author deletes later stays in the file.</p>
        </Dialog>
      )}
    </>
  );
}
