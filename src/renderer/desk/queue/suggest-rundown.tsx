import '../../air/segments/picks.css';
import { ListPlus } from 'lucide-react';
import { useState } from 'react';
import { LONGEST_SUGGESTION_SECONDS, topicLabel } from '../../../shared/contract/audience.ts';
import type { DeskView } from '../../../shared/contract/desk.ts';
import type { OutputOf } from '../../../shared/contract/index.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { useAir } from '../../air/air-state.ts';
import { secondsOf, useOpenSegment } from '../../air/segments/open-segment.ts';
import { namer } from '../../audience/topic-names.ts';
import { useRemembered } from '../../core/desk-memory.ts';
import { useCommand, useCore } from '../../core/use-core.ts';
import { useAction } from '../../keys/actions.ts';
import { percent, plural, runningTime } from '../../text/format.ts';
import { Badge } from '../../ui/badge.tsx';
import { IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Choice, TextField } from '../../ui/field.tsx';
import { Empty, Unanswered } from '../../ui/placeholder.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { toast } from '../../ui/toast.tsx';
import { Byline } from '../card/byline.tsx';
import { CardHolds } from '../card/card-holds.tsx';
import { PostBody } from '../card/post-body.tsx';
import { useDesk } from '../desk-context.ts';

const USUAL_SECONDS = 60;
const LATELY_MINUTES = 15;
const SPANS = [
  ['match', 'Whole match'],
  ['lately', `Last ${LATELY_MINUTES} minutes`],
] as const;

const BASES = {
  model: 'From both sides, on the topics that this audience is likeliest to engage with.',
  rates: 'From both sides, on the topics that this audience has engaged with most.',
  ranks: 'The best posts, from both sides and on varied topics.',
};

/** A button for the desk's toolbar, and its dialog. */
export function SuggestRundown() {
  const [isOpen, setOpen] = useState(false);
  const air = useAir();
  useAction('segment.suggest', () => setOpen(true));
  return (
    <>
      <IconButton tone="plain" icon={ListPlus} label="Suggest a rundown" onClick={() => setOpen(true)} />
      {isOpen && air && <Suggestions air={air} onClose={() => setOpen(false)} />}
    </>
  );
}

function Suggestions({ air, onClose }: { air: DeskView; onClose(): void }) {
  const { matchId } = useDesk();
  // Fixed on opening, so that nothing another desk does changes the list while it is being read.
  const [segment] = useState(useOpenSegment(air));
  const had = secondsOf(segment.items);
  const nowMs = useCore('match', { matchId }).data?.nowMs ?? 0;
  const [fromMs, setFromMs] = useState<number>();
  const [length, setLength] = useRemembered('segment seconds', String(USUAL_SECONDS));
  const [struck, setStruck] = useState(new Set<string>());
  const seconds = Math.min(LONGEST_SUGGESTION_SECONDS, Math.round(Number(length))) - had;
  const suggestion = useCore('rundown/suggest', seconds > 0 ? { matchId, fromMs, seconds } : undefined, { once: true });
  const fill = useCommand('desk/segment/fill', { inline: true });

  const { basis, picks } = suggestion.data ?? {};
  const kept = picks?.filter(({ card }) => !struck.has(card.post.id)) ?? [];
  function onSuccess({ refused }: OutputOf<'desk/segment/fill'>) {
    if (refused[0])
      toast({ tone: 'warning', message: `${plural(refused.length, 'post')} left out. ${refused[0].why}` });
    onClose();
  }
  const posts = kept.map(({ card }) => ({ matchId, postId: card.post.id, version: card.version, seen: card.decision }));
  const submit = {
    label: `Approve ${plural(kept.length, 'post')}`,
    disabled: kept.length === 0 || fill.isPending,
    run: () => fill.mutate({ segmentId: segment.id, posts }, { onSuccess }),
  };
  const total = kept.reduce((sum, pick) => sum + pick.seconds, had);
  const summary = (
    <span className="note figure">
      {runningTime(total)} in all{had > 0 && `, with the ${runningTime(had)} already there`}. Read each, and untick any
      that should not air.
    </span>
  );
  return (
    <Dialog
      title={air.segments.length > 1 ? `Suggested for ${segment.name}` : 'Suggested rundown'}
      size="wide"
      submit={submit}
      actions={summary}
      error={fill.error}
      onClose={onClose}
    >
      <div className="pick-options">
        <TextField
          label="Length in seconds"
          type="number"
          min={1}
          max={LONGEST_SUGGESTION_SECONDS}
          value={length}
          onChange={setLength}
          // Enter after a new length must not approve a list that has only just appeared.
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
        <Tabs
          label="Posts from"
          value={fromMs === undefined ? 'match' : 'lately'}
          options={SPANS}
          onChange={(span) => setFromMs(span === 'lately' ? nowMs - LATELY_MINUTES * MINUTE_MS : undefined)}
        />
        {basis && <span className="note push">{BASES[basis]}</span>}
      </div>
      {seconds > 0 && !picks && <Unanswered query={suggestion} what="a suggestion" />}
      {(seconds <= 0 || picks?.length === 0) && <Empty icon={ListPlus} title="No further post fits this length" />}
      <ol className="picks">
        {picks?.map((pick) => (
          <Suggestion
            key={pick.card.post.id}
            pick={pick}
            isKept={kept.includes(pick)}
            onTick={() => setStruck(struck.symmetricDifference(new Set([pick.card.post.id])))}
          />
        ))}
      </ol>
    </Dialog>
  );
}

interface SuggestionProps {
  pick: OutputOf<'rundown/suggest'>['picks'][number];
  isKept: boolean;
  onTick(): void;
}

function Suggestion({ pick: { card, topic, chance, seconds }, isKept, onTick }: SuggestionProps) {
  const { matchId, match } = useDesk();
  const nameOf = namer(useCore('topics', { matchId }).data?.topics);
  const { side } = card.relevance;
  return (
    <li data-chosen={isKept}>
      <Byline post={card.post} />
      <PostBody post={card.post} marked={card.flags.length > 0 ? card.scores.riskWords : undefined} />
      <CardHolds card={card} />
      <div className="pick-foot row">
        <Choice label={`${seconds} s`} checked={isKept} onChange={onTick} />
        {side && <Badge title="The side that it seems to be with">{match[side].shortName}</Badge>}
        <span className="note clip">
          {chance !== undefined && `${percent(chance)} chance of engagement · `}
          {nameOf(topicLabel(topic))}
        </span>
      </div>
    </li>
  );
}
