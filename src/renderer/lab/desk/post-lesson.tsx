import { FlaskConical } from 'lucide-react';
import { useCore } from '../../core/use-core.ts';
import { Button } from '../../ui/button.tsx';
import { changeFocus } from '../lab-state.ts';
import { LabelButtons } from '../label-buttons.tsx';
import { useSettled } from '../use-settled.ts';

/** An explanation keeps the encoder from the queues for a moment, so a passing cursor does not ask for one. */
const SETTLE_MS = 300;

interface PostProps {
  matchId: number;
  postId: string;
}

/** For the desk's inspector. The match's mean outlasts a move to another post, so that its marks hold still. */
export function useExplanation({ matchId, postId }: PostProps) {
  const settledId = useSettled(postId, SETTLE_MS);
  const { data, error } = useCore('lab/explain', { matchId, postId: settledId }, { once: true, keepPrevious: true });
  return { explanation: data?.post.id === postId ? data : undefined, matchMean: data?.matchMean, error };
}

/** For the desk's inspector: a way to correct a post's mood, and a way to its full explanation. */
export function PostLesson({ matchId, postId, onOpenLab }: PostProps & { onOpenLab(): void }) {
  function open() {
    changeFocus(matchId, { postId }, 'posts');
    onOpenLab();
  }
  return (
    <section className="block" aria-label="Correct the mood">
      <div className="row">
        <h3 className="eyebrow">Correct the mood</h3>
        <Button small className="push" tone="quiet" icon={FlaskConical} onClick={open}>
          Explain in the Lab
        </Button>
      </div>
      <LabelButtons postId={postId} field="mood" />
      <p className="note">It teaches the next model that you train, and changes no queue now.</p>
    </section>
  );
}
