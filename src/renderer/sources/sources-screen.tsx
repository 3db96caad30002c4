import './sources.css';
import { CalendarSearch } from 'lucide-react';
import { useState } from 'react';
import type { SourcesOverview } from '../../shared/contract/sources.ts';
import { ADDRESSES, SOURCES, SourceName } from '../../shared/source-list.ts';
import { useCommand, useCore } from '../core/use-core.ts';
import { RotateToken } from '../settings/rotate-token.tsx';
import { Button } from '../ui/button.tsx';
import { CopyField } from '../ui/copy-field.tsx';
import { Choice } from '../ui/field.tsx';
import { Page, PageSection } from '../ui/page.tsx';
import { Unanswered } from '../ui/placeholder.tsx';
import { ChatSection } from './chat-section.tsx';
import { FixtureDialog } from './fixture-dialog.tsx';
import { KeyField } from './key-field.tsx';
import { useMatchChoice } from './match-select.tsx';
import { SettingField } from './setting-field.tsx';
import { SourceSection } from './source-section.tsx';
import { XSection } from './x-section.tsx';

type Props = { overview: SourcesOverview };

export function SourcesScreen() {
  const query = useCore('sources', {});
  const overview = query.data;
  if (!overview) return <Unanswered query={query} what="the sources" />;
  return (
    <Page title="Sources" lead="Nothing connects until you turn it on. What is on resumes after a restart.">
      <BlueskySection overview={overview} />
      <XSection overview={overview} />
      {SourceName.options.map((name) => {
        const { chat } = SOURCES[name];
        return chat && <ChatSection key={name} name={name} about={chat.about} overview={overview} />;
      })}
      <MatchDataSection overview={overview} />
      <FeedSection overview={overview} />
      <SharedSettings overview={overview} />
    </Page>
  );
}

function BlueskySection({ overview: { health } }: Props) {
  const [catchUp, setCatchUp] = useState(false);
  return (
    <SourceSection
      name="bluesky"
      about="Free, with no login. Touchline reads every public post and keeps those about your matches. Deletes and labels are obeyed."
      health={health.bluesky}
      choice={useMatchChoice(health.bluesky.matchId)}
      catchUp={catchUp}
    >
      {health.bluesky.state === 'off' && (
        <Choice
          label="Catch up from an hour before kick-off"
          hint="Reaches back up to 36 hours. Live posts follow once it has caught up."
          checked={catchUp}
          onChange={setCatchUp}
        />
      )}
    </SourceSection>
  );
}

function MatchDataSection({ overview }: Props) {
  const health = overview.health.matchData;
  const choice = useMatchChoice(health.matchId);
  const [isBrowsing, setBrowsing] = useState(false);
  return (
    <SourceSection
      name="matchData"
      about="Line-ups, goals and cards from football-data.org. A withdrawn goal sends its approved posts back to review."
      health={health}
      choice={choice}
      actions={
        <Button icon={CalendarSearch} onClick={() => setBrowsing(true)}>
          Fixtures…
        </Button>
      }
    >
      <KeyField source="matchData" label="API key" overview={overview} />
      {isBrowsing && <FixtureDialog onFollow={choice.choose} onClose={() => setBrowsing(false)} />}
    </SourceSection>
  );
}

function FeedSection({ overview: { health } }: Props) {
  const addresses = useCore('addresses', {}).data;
  const url = addresses && new URL('/v1/posts', addresses.urls.at(-1)).href;
  const body = '{"posts":[{"id":"1","text":"What a hit"}],"deletes":[]}';
  return (
    <SourceSection
      name="feed"
      about="Posts from your app, text line or another collector, sent over HTTP. While it is off, they join the match of their hours."
      health={health.feed}
      choice={useMatchChoice(health.feed.matchId)}
    >
      {addresses && (
        <details className="source-details">
          <summary>How to send a post</summary>
          <CopyField
            label="An example request"
            value={`curl ${url} -H 'Authorization: Bearer ${addresses.postsToken}' -d '${body}'`}
          />
          <div className="row">
            <p className="note">This token can add, edit and erase posts, but can neither read nor air one.</p>
            <span className="push">
              <RotateToken which="posts" />
            </span>
          </div>
        </details>
      )}
    </SourceSection>
  );
}

function SharedSettings({ overview: { settings } }: Props) {
  const update = useCommand('sources/update');
  return (
    <PageSection
      title="Likes, prices and addresses"
      about="Change an address to use another host, a proxy or a test server."
    >
      <Choice
        label="Fetch real like counts later"
        hint="About six hours after each post, while its source is on. On X this is free on the same UTC day."
        checked={settings.fetchLikes}
        onChange={(fetchLikes) => update.mutate({ fetchLikes })}
      />
      <div className="source-grid">
        <SettingField name="xPostUsd" label="X: price of a post ($)" settings={settings} />
        <SettingField name="xUserUsd" label="X: price of an author ($)" settings={settings} />
        {ADDRESSES.map(({ name, label }) => (
          <SettingField key={name} name={name} label={label} settings={settings} />
        ))}
      </div>
    </PageSection>
  );
}
