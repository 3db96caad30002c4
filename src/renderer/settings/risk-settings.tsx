import './risk-settings.css';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { MOST_WATCH_TOPICS, RISK_LABELS, Risk, RiskAction, actionOn } from '../../shared/risks.ts';
import { changeSettings, useSettings } from '../core/settings.ts';
import { capital, plural } from '../text/format.ts';
import { Chip } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { TextArea, TextField } from '../ui/field.tsx';
import { PageSection } from '../ui/page.tsx';
import { Tabs } from '../ui/tabs.tsx';

const ACTIONS = RiskAction.options.map((action) => [action, capital(action)] as const);

export function RiskSettings() {
  const { thresholds } = useSettings();
  const choose = (risk: Risk, action: RiskAction) =>
    changeSettings({ thresholds: { ...thresholds, risks: { ...thresholds.risks, [risk]: action } } });
  return (
    <PageSection
      title="Risks"
      about="What can get a station sued with no rude word. A held post needs a reason to release it. A warning shows on the card and in preview."
    >
      <ul className="risk-settings">
        {Risk.options.map((risk) => (
          <li key={risk}>
            <b>{RISK_LABELS[risk].label}</b>
            <span className="note">{RISK_LABELS[risk].meaning}</span>
            <Tabs
              label={RISK_LABELS[risk].label}
              value={actionOn(risk, thresholds.risks)}
              options={ACTIONS}
              onChange={(action) => choose(risk, action)}
            />
          </li>
        ))}
      </ul>
    </PageSection>
  );
}

export function WatchSettings() {
  const { watchTopics } = useSettings();
  const [name, setName] = useState('');
  const [examples, setExamples] = useState('');
  const without = (gone: string) => watchTopics.filter((topic) => topic.name !== gone);
  function add() {
    const topic = { name: name.trim(), examples: examples.split('\n').filter((line) => line.trim()) };
    changeSettings({ watchTopics: [...without(topic.name), topic] });
    setName('');
    setExamples('');
  }
  return (
    <PageSection
      title="Watch topics"
      about="A trial, a death, a sponsor’s rival. Posts that have a topic’s words, or are close to it in meaning, are held until you remove it."
    >
      <form
        className="watch-settings stack"
        onSubmit={(event) => {
          event.preventDefault();
          add();
        }}
      >
        <TextField label="Topic" placeholder="A few words" maxLength={80} value={name} onChange={setName} />
        <TextArea
          label="Example posts"
          hint="Optional: one a line, up to ten."
          rows={2}
          value={examples}
          onChange={setExamples}
        />
        <Button type="submit" icon={Plus} disabled={!name.trim() || watchTopics.length >= MOST_WATCH_TOPICS}>
          Watch this topic
        </Button>
        {watchTopics.length > 0 && (
          <ul className="chips" aria-label="Watch topics">
            {watchTopics.map((topic) => (
              <Chip
                key={topic.name}
                removeLabel={`Stop watching ${topic.name}`}
                onRemove={() => changeSettings({ watchTopics: without(topic.name) })}
              >
                {topic.name}
                {topic.examples.length > 0 && <small>{plural(topic.examples.length, 'example')}</small>}
              </Chip>
            ))}
          </ul>
        )}
      </form>
    </PageSection>
  );
}
