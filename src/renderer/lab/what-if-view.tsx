import { RotateCcw } from 'lucide-react';
import { useState } from 'react';
import type { Edits, Explanation } from '../../shared/lab.ts';
import { useCore } from '../core/use-core.ts';
import { Button } from '../ui/button.tsx';
import { Select, TextArea, TextField } from '../ui/field.tsx';
import { Panel } from '../ui/panel.tsx';
import { Unanswered } from '../ui/placeholder.tsx';
import { useStore } from '../ui/store.ts';
import { AttentionPlaces } from './explain/attention-places.tsx';
import { Effects } from './explain/effects.tsx';
import { Outcomes } from './explain/outcomes.tsx';
import { focusIn, labFocus } from './lab-state.ts';
import { useRow } from './posts/post-table.tsx';
import { useSettled } from './use-settled.ts';

const MOST_FOLLOWERS = 1e10;
const numbered = (count: number, name: (value: number) => string) =>
  Array.from({ length: count }, (_, value) => [String(value), name(value)] as const);
const MEDIA = numbered(5, (count) => (count === 0 ? 'None' : String(count)));
const HOURS = numbered(24, (hour) => `${String(hour).padStart(2, '0')}:00`);

export function WhatIfView({ matchId }: { matchId: number }) {
  const focus = focusIn(matchId, useStore(labFocus));
  const chosen = focus.a ?? focus.postId;
  const selection = useCore('lab/select', chosen ? undefined : { matchId, filter: { standing: 'passing' } });
  const best = useRow(matchId, selection.data?.keys ?? [], 0);
  const a = chosen ?? best?.post.id;
  // With no post to start from, both sides are blank drafts.
  if (!a && selection.data?.keys.length !== 0) return <Unanswered query={selection} what="a post to start from" />;
  return <Pair key={`${a} ${focus.b}`} matchId={matchId} a={a} b={focus.b ?? a} />;
}

function useDraft(matchId: number, postId?: string) {
  const [edits, setEdits] = useState<Edits>({});
  const original = useCore('lab/explain', { matchId, postId, edits: {} });
  const query = useCore('lab/explain', { matchId, postId, edits: useSettled(edits, 150) }, { keepPrevious: true });
  return { edits, setEdits, original: original.data?.post, query };
}

function Pair({ matchId, a, b }: { matchId: number; a?: string; b?: string }) {
  const [left, right] = [useDraft(matchId, a), useDraft(matchId, b)];
  return (
    <div className="lab-page lab-what-if" data-scrolls>
      <Side name="A" about="Nothing typed here is stored, or can reach a queue." matchId={matchId} draft={left} />
      <Side
        name="B"
        about="Differences are from A. For another post, choose Compare with A in Posts."
        matchId={matchId}
        draft={right}
        against={left.query.data}
      />
    </div>
  );
}

interface SideProps {
  name: string;
  about: string;
  matchId: number;
  draft: ReturnType<typeof useDraft>;
  against?: Explanation;
}

function Side({ name, about, matchId, draft: { edits, setEdits, original, query }, against }: SideProps) {
  const [followers, setFollowers] = useState<string>();
  if (!original || !query.data || query.error) return <Unanswered query={query} what={`post ${name}`} />;
  const edit = (change: Edits) => setEdits({ ...edits, ...change });
  const isEdited = Object.values(edits).some((value) => value !== undefined);
  const hour = edits.hour ?? (original.createdAt && new Date(original.createdAt).getUTCHours());
  function reset() {
    setEdits({});
    setFollowers(undefined);
  }
  function editFollowers(typed: string) {
    const digits = typed.replace(/\D/g, '');
    setFollowers(digits);
    edit({ followers: digits ? Math.min(MOST_FOLLOWERS, Number(digits)) : undefined });
  }
  const ownFollowers = String(original.author?.followers ?? '');
  return (
    <Panel
      title={`Post ${name}`}
      about={about}
      actions={
        <Button small icon={RotateCcw} disabled={!isEdited} onClick={reset}>
          Reset
        </Button>
      }
    >
      <TextArea
        label="Text"
        dir="auto"
        rows={3}
        maxLength={5000}
        value={edits.text ?? original.text}
        onChange={(text) => edit({ text })}
      />
      <div className="columns">
        <TextField
          label="Followers"
          inputMode="numeric"
          placeholder={ownFollowers || 'Not given'}
          value={followers ?? ownFollowers}
          onChange={editFollowers}
        />
        <Select
          label="Media"
          value={String(edits.media ?? Math.min(4, original.media?.length ?? 0))}
          options={MEDIA}
          onChange={(media) => edit({ media: Number(media) })}
        />
        <Select
          label="Hour (UTC)"
          value={String(hour ?? '')}
          options={original.createdAt ? HOURS : [['', 'Not given'], ...HOURS]}
          onChange={(value) => edit({ hour: value ? Number(value) : undefined })}
        />
      </div>
      <div className="block" aria-live="polite">
        <Outcomes explanation={query.data} against={against?.outcome} isEdited={isEdited} />
        <p className="explanation-sentence">{query.data.sentence}</p>
      </div>
      <AttentionPlaces matchId={matchId} explanation={query.data} />
      <Effects explanation={query.data} />
    </Panel>
  );
}
