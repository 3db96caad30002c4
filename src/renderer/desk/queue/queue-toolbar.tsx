import { Image, Search } from 'lucide-react';
import { useRef } from 'react';
import type { QueueRequest } from '../../../shared/contract/queues.ts';
import { Side } from '../../../shared/match.ts';
import { Mood } from '../../../shared/scores.ts';
import { may } from '../../core/role.ts';
import { useAction } from '../../keys/actions.ts';
import { KeyHint } from '../../keys/key-hint.tsx';
import { capital } from '../../text/format.ts';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/field.tsx';
import { useDesk } from '../desk-context.ts';
import { SuggestRundown } from './suggest-rundown.tsx';
import { TopicFilter } from './topic-filter.tsx';

/** What narrows both queues at this desk, without holding any post. */
export type Narrowing = Pick<QueueRequest, 'search' | 'side' | 'mood' | 'media' | 'topic'>;

const MOODS = [['', 'Any mood'] as const, ...Mood.options.map((mood) => [mood, capital(mood)] as const)];

interface QueueToolbarProps {
  narrowing: Narrowing;
  onChange(narrowing: Narrowing): void;
  /** The editor has finished typing, and wants the queue. */
  onDone(): void;
}

export function QueueToolbar({ narrowing, onChange, onDone }: QueueToolbarProps) {
  const { match } = useDesk();
  const search = useRef<HTMLInputElement>(null);
  useAction('queue.search', () => {
    search.current?.focus();
    search.current?.select();
  });
  const change = (part: Narrowing) => onChange({ ...narrowing, ...part });
  const sides = [['', 'Both sides'] as const, ...Side.options.map((side) => [side, match[side].shortName] as const)];
  return (
    <search className="queue-toolbar row">
      <div className="queue-search">
        <Search />
        <input
          ref={search}
          className={narrowing.search ? 'input is-set' : 'input'}
          type="search"
          aria-label="Search posts"
          placeholder="Search words, #tags or @handles"
          maxLength={200}
          spellCheck={false}
          value={narrowing.search ?? ''}
          onChange={(event) => change({ search: event.target.value.trimStart() || undefined })}
          onKeyDown={(event) => {
            if (!['Enter', 'ArrowDown', 'Escape'].includes(event.key)) return;
            event.preventDefault();
            if (event.key === 'Escape') change({ search: undefined });
            event.currentTarget.blur();
            onDone();
          }}
        />
        {!narrowing.search && <KeyHint action="queue.search" />}
      </div>
      <Select
        bare
        label="Side"
        value={narrowing.side ?? ''}
        options={sides}
        onChange={(side) => change({ side: side || undefined })}
      />
      <Select
        bare
        label="Mood"
        value={narrowing.mood ?? ''}
        options={MOODS}
        onChange={(mood) => change({ mood: mood || undefined })}
      />
      <TopicFilter topic={narrowing.topic} onChange={(topic) => change({ topic })} />
      <Button
        icon={Image}
        aria-pressed={narrowing.media === true}
        onClick={() => change({ media: narrowing.media ? undefined : true })}
      >
        With media
      </Button>
      {may('desk/approve') && <SuggestRundown />}
    </search>
  );
}
