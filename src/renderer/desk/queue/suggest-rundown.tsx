import './suggest-rundown.css';
import { ListPlus } from 'lucide-react';
import { useState } from 'react';
import { topicLabel } from '../../../shared/contract/audience.ts';
import type { OutputOf } from '../../../shared/contract/index.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { decide } from '../../air/decide.ts';
import { namer } from '../../audience/topic-names.ts';
import { useCore } from '../../core/use-core.ts';
import { percent } from '../../text/format.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Empty, Unanswered } from '../../ui/placeholder.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { Byline } from '../card/byline.tsx';
import { PostBody } from '../card/post-body.tsx';
import { useDesk } from '../desk-context.ts';

const LATELY_MINUTES = 15;
const SPANS = [
  ['match', 'Whole match'],
  ['lately', `Last ${LATELY_MINUTES} minutes`],
] as const;

const BASES = {
  model: 'The set of topics that this audience is likeliest to engage with, and the best post of each.',
  rates: 'The topics that this audience has engaged with most, and the best post of each.',
  ranks: 'The best posts, each on a different topic. With a viewers’ log, the audience’s tastes choose the topics.',
};

/** A button for the desk's toolbar, and its dialog. */
export function SuggestRundown() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton tone="plain" icon={ListPlus} label="Suggest a rundown" onClick={() => setOpen(true)} />
      {isOpen && <Suggestions onClose={() => setOpen(false)} />}
    </>
  );
}

function Suggestions({ onClose }: { onClose(): void }) {
  const { matchId } = useDesk();
  const nowMs = useCore('match', { matchId }).data?.nowMs ?? 0;
  const [fromMs, setFromMs] = useState<number>();
  const suggestion = useCore('rundown/suggest', { matchId, fromMs }, { once: true });
  const { basis, picks } = suggestion.data ?? {};
  return (
    <Dialog title="Suggested rundown" onClose={onClose}>
      <Tabs
        label="Posts from"
        value={fromMs === undefined ? 'match' : 'lately'}
        options={SPANS}
        onChange={(span) => setFromMs(span === 'lately' ? nowMs - LATELY_MINUTES * MINUTE_MS : undefined)}
      />
      {!picks && <Unanswered query={suggestion} what="a suggestion" />}
      {picks?.length === 0 && <Empty icon={ListPlus} title="No post is left to suggest" />}
      {basis && picks!.length > 0 && (
        <p className="note">{BASES[basis]} Nothing joins the rundown until you approve it.</p>
      )}
      <ol className="suggestions">
        {picks?.map((pick) => (
          <Suggestion key={pick.card.post.id} {...pick} />
        ))}
      </ol>
    </Dialog>
  );
}

function Suggestion({ card, topic, chance }: OutputOf<'rundown/suggest'>['picks'][number]) {
  const { matchId } = useDesk();
  const nameOf = namer(useCore('topics', { matchId }).data?.topics);
  const isApproved = useCore('desk', {}).data?.rundown.some(({ graphic }) => graphic.post.id === card.post.id);
  return (
    <li>
      <Byline post={card.post} />
      <PostBody post={card.post} />
      <div className="row">
        <Badge>{nameOf(topicLabel(topic))}</Badge>
        {chance !== undefined && <span className="note">{percent(chance)} chance of engagement</span>}
        <Button
          small
          className="push"
          tone={isApproved ? 'quiet' : 'primary'}
          disabled={isApproved}
          onClick={() => decide('approve', matchId, card)}
        >
          {isApproved ? 'Approved' : 'Approve'}
        </Button>
      </div>
    </li>
  );
}
