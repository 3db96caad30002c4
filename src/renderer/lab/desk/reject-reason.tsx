import './reject-reason.css';
import { X } from 'lucide-react';
import { useEffect } from 'react';
import { Fitness } from '../../../shared/lab.ts';
import type { Post } from '../../../shared/post.ts';
import { useCommand } from '../../core/use-core.ts';
import { capital } from '../../text/format.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { createStore, useStore } from '../../ui/store.ts';

const SHOWN_MS = 12_000;
const REASONS = Fitness.exclude(['clean']).options;

const rejected = createStore<Post | undefined>(undefined);

/** Call after a reject. With no post, as after an undo, it takes the question back. */
export const askRejectReason = (post?: Post) => rejected.set(post);

/** Offers to record why the last post was rejected. It takes no focus, blocks nothing and goes by itself. */
export function RejectReason() {
  const post = useStore(rejected);
  const { mutate } = useCommand('lab/label/set');
  useEffect(() => {
    const timer = post && setTimeout(() => askRejectReason(), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [post]);
  if (!post) return null;
  return (
    <section className="reject-reason" aria-label="Reason for the reject">
      <div className="row">
        <b>Rejected as unfit to air?</b>
        <IconButton small className="push" icon={X} label="It was something else" onClick={() => askRejectReason()} />
      </div>
      <p className="note clip" dir="auto">
        {post.text}
      </p>
      <div className="row">
        {REASONS.map((fitness) => (
          <Button
            key={fitness}
            small
            onClick={() =>
              mutate({ postId: post.id, fitness }, { onSuccess: () => rejected.get() === post && askRejectReason() })
            }
          >
            {capital(fitness)}
          </Button>
        ))}
      </div>
    </section>
  );
}
