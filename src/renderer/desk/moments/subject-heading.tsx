import { Pencil } from 'lucide-react';
import { useState } from 'react';
import type { Moment } from '../../../shared/match.ts';
import { may } from '../../core/role.ts';
import { useAction } from '../../keys/actions.ts';
import { capital, timeOfDay } from '../../text/format.ts';
import { momentTitle } from '../../text/labels.ts';
import { Badge } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { type Subject, useDesk } from '../desk-context.ts';
import { CorrectMoment } from './moment-dialogs.tsx';
import { MomentIcon } from './moment-icon.tsx';

export function SubjectHeading({ subject }: { subject: Subject }) {
  const { moments, clockAt } = useDesk();
  if ('momentId' in subject) return <MomentHeading moment={moments.find(({ id }) => id === subject.momentId)!} />;
  const [from, to] = [clockAt(subject.fromMs), clockAt(subject.toMs - 1)];
  return (
    <>
      <h2 className="clip">{from === to ? from : `${from} to ${to}`}</h2>
      <span className="note figure clip">
        {timeOfDay(subject.fromMs)}–{timeOfDay(subject.toMs)}
      </span>
    </>
  );
}

function MomentHeading({ moment }: { moment: Moment }) {
  const { match, clockAt } = useDesk();
  const [correcting, setCorrecting] = useState(false);
  useAction('moment.edit', () => setCorrecting(true));
  const title = `${momentTitle(moment, match)} ${clockAt(moment.at)}`;
  return (
    <>
      <MomentIcon kind={moment.kind} />
      <h2 className="clip" title={title}>
        {title}
      </h2>
      {moment.status && <Badge tone="warning">{capital(moment.status)}</Badge>}
      {may('moments/correct') && (
        <IconButton small icon={Pencil} label="Correct this moment" onClick={() => setCorrecting(true)} />
      )}
      {correcting && <CorrectMoment moment={moment} onClose={() => setCorrecting(false)} />}
    </>
  );
}
