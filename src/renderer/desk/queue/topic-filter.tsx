import { useState } from 'react';
import { topicName } from '../../audience/topic-names.ts';
import { useCore } from '../../core/use-core.ts';
import { compact } from '../../text/format.ts';
import { Select } from '../../ui/field.tsx';
import { useDesk } from '../desk-context.ts';

/** What the crowd is talking about, largest topic first. Choosing one narrows the queues to it. */
export function TopicFilter({ topic, onChange }: { topic?: number; onChange(topic?: number): void }) {
  const { matchId } = useDesk();
  const latest = useCore('topics', { matchId }).data?.topics ?? [];
  // The list must not reorder under the editor's hand.
  const [held, setHeld] = useState<typeof latest>();
  const topics = held?.length ? held : latest;
  const options = topics.map((one) => [String(one.id), `${topicName(one)} · ${compact(one.posts)}`] as const);
  const isEmptied = topic !== undefined && !topics.some(({ id }) => id === topic);
  return (
    <span className="row" onFocus={() => setHeld(latest)} onBlur={() => setHeld(undefined)}>
      <Select
        bare
        label="Topic"
        value={String(topic ?? '')}
        options={[['', 'Any topic'], ...options, ...(isEmptied ? [[String(topic), 'An empty topic'] as const] : [])]}
        onChange={(id) => onChange(id ? Number(id) : undefined)}
      />
    </span>
  );
}
