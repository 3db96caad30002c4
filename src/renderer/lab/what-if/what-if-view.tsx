import { RotateCcw } from 'lucide-react';
import type { Edits, Explanation } from '../../../shared/lab.ts';
import { useCore } from '../../core/use-core.ts';
import { Button } from '../../ui/button.tsx';
import { Panel } from '../../ui/panel.tsx';
import { Unanswered } from '../../ui/placeholder.tsx';
import { useStore } from '../../ui/store.ts';
import { AttentionPlaces } from '../explain/attention-places.tsx';
import { Effects } from '../explain/effects.tsx';
import { Outcomes } from '../explain/outcomes.tsx';
import { changeFocus, focusIn, labFocus } from '../lab-state.ts';
import { useRow } from '../posts/post-table.tsx';
import { useSettled } from '../use-settled.ts';
import { PostFields } from './post-fields.tsx';

export function WhatIfView({ matchId }: { matchId: number }) {
  const focus = focusIn(matchId, useStore(labFocus));
  const chosen = focus.a ?? focus.postId;
  const selection = useCore(
    'lab/select',
    chosen ? undefined : { matchId, filter: { standing: 'passing' }, sort: 'worth' },
  );
  const best = useRow(matchId, { keys: selection.data?.keys ?? [] }, 0);
  const a = chosen ?? best?.post.id;
  // With no post to start from, both sides are blank drafts.
  if (!a && selection.data?.keys.length !== 0) return <Unanswered query={selection} what="a post to start from" />;
  return <Pair key={`${a} ${focus.b}`} matchId={matchId} a={a} b={focus.b ?? a} />;
}

const NO_EDITS: Edits = {};

function useDraft(matchId: number, side: 'A' | 'B', pair: { a?: string; b?: string }) {
  const postId = side === 'A' ? pair.a : pair.b;
  const { drafts } = focusIn(matchId, useStore(labFocus));
  const name = `${side} ${postId}`;
  const edits = drafts[name] ?? NO_EDITS;
  // An edit also pins the pair, which may have been only the top of a list that can change.
  const setEdits = (next: Edits) => changeFocus(matchId, { ...pair, drafts: { ...drafts, [name]: next } });
  const original = useCore('lab/explain', { matchId, postId, edits: {} });
  const query = useCore('lab/explain', { matchId, postId, edits: useSettled(edits, 150) }, { keepPrevious: true });
  return { edits, setEdits, original: original.data?.post, query };
}

function Pair({ matchId, a, b }: { matchId: number; a?: string; b?: string }) {
  const [left, right] = [useDraft(matchId, 'A', { a, b }), useDraft(matchId, 'B', { a, b })];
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
  if (!original || !query.data || query.error) return <Unanswered query={query} what={`post ${name}`} />;
  const edit = (change: Edits) => setEdits({ ...edits, ...change });
  const isEdited = Object.values(edits).some((value) => value !== undefined);
  return (
    <Panel
      title={`Post ${name}`}
      about={about}
      actions={
        <Button small icon={RotateCcw} disabled={!isEdited} onClick={() => setEdits({})}>
          Reset
        </Button>
      }
    >
      <PostFields post={original} edits={edits} onEdit={edit} />
      <div className="block" aria-live="polite">
        <Outcomes explanation={query.data} against={against?.outcome} isEdited={isEdited} />
      </div>
      <Effects explanation={query.data} />
      <AttentionPlaces matchId={matchId} explanation={query.data} />
    </Panel>
  );
}
