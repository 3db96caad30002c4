import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import type { CrowdCount, CrowdSubject } from '../../shared/contract/crowd.ts';
import type { InputOf } from '../../shared/contract/index.ts';
import { send, useAir } from '../air/air-state.ts';
import { Monitor } from '../air/monitor.tsx';
import { SaveStill } from '../air/save-still.tsx';
import { may } from '../core/role.ts';
import { useCore } from '../core/use-core.ts';
import { useAction } from '../keys/actions.ts';
import { KeyHint } from '../keys/key-hint.tsx';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';

/** A count reads the whole match, so it is not redone for every post. */
const RECOUNT_MS = 2000;

export function useCount<Name extends 'crowd/mood' | 'crowd/players' | 'crowd/poll'>(name: Name, input: InputOf<Name>) {
  const count = useCore(name, input);
  const { refetch } = count;
  useEffect(() => {
    const timer = setInterval(() => void refetch({ cancelRefetch: false }), RECOUNT_MS);
    return () => clearInterval(timer);
  }, [refetch]);
  return count;
}

interface CountedProps {
  subject: CrowdSubject;
  count: UseQueryResult<CrowdCount>;
  /** How it is counted. */
  children: ReactNode;
}

/** A graphic as it stands now, or why there is none, and the way to the preview. */
export function Counted({ subject, count: { data, error }, children }: CountedProps) {
  const { look, hold } = useAir() ?? {};
  const graphic = error ? undefined : data?.graphic;
  const canPreview = graphic !== undefined && may('crowd/preview');
  const preview = () => void send('crowd/preview', { subject });
  useAction('post.preview', preview, canPreview);
  return (
    <section className="counted stack" aria-label="As it stands">
      <div className="counted-screen">
        {look && <Monitor preview frame={{ graphic, cut: true, look, rehearsal: false }} />}
        {!graphic && <output>{error?.message ?? data?.refusal ?? 'Counting…'}</output>}
      </div>
      <div className="row">
        <Button tone="primary" disabled={!canPreview} onClick={preview}>
          Preview <KeyHint action="post.preview" />
        </Button>
        {/* A picture is published too, so it needs one who may choose what airs, and waits out a hold. */}
        <SaveStill graphic={canPreview && !hold ? graphic : undefined} />
      </div>
      {data && data.warnings.length > 0 && <Notice tone="warning">{data.warnings.join(' ')}</Notice>}
      <p className="note">{children}</p>
    </section>
  );
}
