import { Plus, Vote } from 'lucide-react';
import { useState } from 'react';
import type { Poll } from '../../shared/contract/crowd.ts';
import { send } from '../air/air-state.ts';
import { ReasonDialog } from '../air/release-reason.tsx';
import { may } from '../core/role.ts';
import { useCore } from '../core/use-core.ts';
import { count, plural, timeOfDay } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Empty, Unanswered } from '../ui/placeholder.tsx';
import { Counted, useCount } from './counted.tsx';
import { PollDialog } from './poll-dialog.tsx';

const hoursOf = ({ openedMs, closedMs }: Poll) =>
  closedMs === undefined ? `Open since ${timeOfDay(openedMs)}` : `Closed at ${timeOfDay(closedMs)}`;

export function Polls({ matchId }: { matchId: number }) {
  const query = useCore('crowd/polls', { matchId });
  const [chosenId, setChosenId] = useState<number>();
  const [isAsking, setAsking] = useState(false);
  if (!query.data) return <Unanswered query={query} what="the polls" />;
  const { polls } = query.data;
  const chosen = polls.find(({ id }) => id === chosenId) ?? polls[0];
  // A poll that another desk opens must not take this one's place.
  if (chosen && chosenId === undefined) setChosenId(chosen.id);
  const ask = may('crowd/open-poll') && (
    <Button tone={chosen ? 'plain' : 'primary'} icon={Plus} onClick={() => setAsking(true)}>
      New poll
    </Button>
  );
  return (
    <>
      {chosen ? (
        <div className="crowd-parts">
          <PollCount key={chosen.id} poll={chosen} />
          <section className="crowd-list" aria-label="Polls">
            <h2 className="eyebrow">Polls</h2>
            <ul>
              {polls.map((poll) => (
                <li key={poll.id}>
                  <button type="button" aria-current={poll === chosen} onClick={() => setChosenId(poll.id)}>
                    <b>{poll.question}</b>
                    <span className="note">{hoursOf(poll)}</span>
                  </button>
                  {poll === chosen && <PollControls poll={poll} />}
                </li>
              ))}
            </ul>
            {ask}
          </section>
        </div>
      ) : (
        <Empty icon={Vote} title="No poll yet" action={ask}>
          Ask a question, and count the answers by their tags or words.
        </Empty>
      )}
      {isAsking && <PollDialog matchId={matchId} onOpened={setChosenId} onClose={() => setAsking(false)} />}
    </>
  );
}

function PollCount({ poll }: { poll: Poll }) {
  const counted = useCount('crowd/poll', { pollId: poll.id });
  const uncounted = counted.data?.uncounted ?? 0;
  return (
    <Counted subject={{ kind: 'poll', pollId: poll.id }} count={counted}>
      A fan’s vote is their latest post that gives just one answer.
      {uncounted > 0 && ` Held, referred or rejected, and not counted: ${plural(uncounted, 'post')}.`}
    </Counted>
  );
}

function PollControls({ poll: { id: pollId, matchId, question, options, closedMs } }: { poll: Poll }) {
  const { votes, held = [] } = useCore('crowd/poll', { pollId }).data ?? {};
  const match = useCore('match', { matchId }).data?.match;
  const [isDeleting, setDeleting] = useState(false);
  const [isReleasing, setReleasing] = useState(false);
  const isOpen = closedMs === undefined;
  const unfollowed = options
    .flatMap(({ terms }) => terms)
    .filter((term) => term.startsWith('#') && !match?.addedTerms.includes(term));
  const follow = () =>
    match &&
    send('matches/update', {
      matchId,
      base: match,
      match: { ...match, addedTerms: [...match.addedTerms, ...unfollowed] },
    });
  return (
    <div className="poll-controls stack">
      <dl>
        {options.map(({ label, terms }, at) => (
          <div key={terms[0]} className="row">
            <dt className="crowd-name">
              <span className="clip">{label}</span>
              <span className="note">{terms.join(', ')}</span>
            </dt>
            <dd className="figure">{votes && count(votes[at]!)}</dd>
          </div>
        ))}
      </dl>
      {may('crowd/close-poll') && (
        <div className="row">
          <Button small onClick={({ detail }) => detail < 2 && send('crowd/close-poll', { pollId, closed: isOpen })}>
            {isOpen ? 'Close the poll' : 'Open it again'}
          </Button>
          {!isOpen && (
            <Button small tone="quiet" onClick={() => setDeleting(true)}>
              Delete
            </Button>
          )}
        </div>
      )}
      {held.length > 0 && may('crowd/release-poll') && (
        <Button small onClick={() => setReleasing(true)}>
          Release its words
        </Button>
      )}
      {isReleasing && (
        <ReasonDialog
          title="Release a risky poll"
          text={[question, ...options.map(({ label, terms }) => `${label} (${terms[0]})`)].join(' · ')}
          warning={`It is held as ${held.join(', ')}.`}
          answer={(reason) => {
            setReleasing(false);
            if (reason) void send('crowd/release-poll', { pollId, held, reason });
          }}
        />
      )}
      {isOpen && unfollowed.length > 0 && may('matches/update') && (
        <>
          <p className="note">A post with only a tag is collected and counted once the match follows that tag.</p>
          <Button small onClick={follow}>
            Follow its tags
          </Button>
        </>
      )}
      {isDeleting && (
        <Dialog
          title="Delete this poll?"
          submit={{ label: 'Delete', tone: 'danger', run: () => void send('crowd/delete-poll', { pollId }) }}
          onClose={() => setDeleting(false)}
        >
          <p>“{question}” goes, and leaves the air if it is there. Its posts and the as-run log stay.</p>
        </Dialog>
      )}
    </div>
  );
}
