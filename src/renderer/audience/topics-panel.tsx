import { axisY, rect } from '@observablehq/plot';
import type { UseQueryResult } from '@tanstack/react-query';
import { MessagesSquare } from 'lucide-react';
import { useMemo, useState } from 'react';
import type { MatchTopics } from '../../shared/contract/audience.ts';
import { DAY_MS, MINUTE_MS } from '../../shared/durations.ts';
import { LOCAL_ZONE, count, dayOf, plural, timeOfDay } from '../text/format.ts';
import { Button } from '../ui/button.tsx';
import { Empty, Unanswered } from '../ui/placeholder.tsx';
import { Chart, SERIES } from '../ui/plot.tsx';
import { Panel } from './panel.tsx';
import { topicName } from './topic-names.ts';

const LARGEST = 10;
const ROW_PX = 26;

export function TopicsPanel({ query }: { query: UseQueryResult<MatchTopics> }) {
  const { data } = query;
  return (
    <Panel
      wide
      title="Topics over the match"
      about="The posts in the queue, grouped by their words. Each row is scaled to its own peak."
    >
      {!data && <Unanswered query={query} what="the topics" />}
      {data?.topics.length === 0 && (
        <Empty icon={MessagesSquare} title="No topics yet">
          They form once a few posts are in the queue, and any import has finished.
        </Empty>
      )}
      {data && data.topics.length > 0 && <Topics {...data} />}
    </Panel>
  );
}

function Topics({ topics, fromMs, stepMs }: MatchTopics) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = useMemo(() => (showsAll ? topics : topics.slice(0, LARGEST)), [topics, showsAll]);
  const options = useMemo(() => {
    const bars = shown.flatMap((topic, row) => {
      const peak = Math.max(...topic.volume);
      return topic.volume.flatMap((posts, step) => {
        const [x1, y1] = [fromMs + step * stepMs, row + 0.95];
        const title = `${timeOfDay(x1)}: ${plural(posts, 'post')}`;
        return posts > 0 ? { x1, x2: x1 + stepMs, y1, y2: y1 - (0.85 * posts) / peak, title } : [];
      });
    });
    const steps = shown[0]!.volume.length;
    return {
      height: shown.length * ROW_PX + 42,
      marginTop: 0,
      marginBottom: 42,
      marginLeft: 230,
      x: {
        type: 'time' as const,
        domain: [fromMs, fromMs + steps * stepMs],
        ticks: 8,
        tickFormat: steps * stepMs > 2 * DAY_MS ? dayOf : timeOfDay,
        grid: true,
        label: `Time (${LOCAL_ZONE}), in steps of ${count(stepMs / MINUTE_MS)} min`,
      },
      y: { domain: [shown.length, 0], label: null },
      marks: [
        axisY(
          shown.map((_, row) => row + 0.6),
          { text: (_, row) => topicName(shown[row]!), tickSize: 0, textOverflow: 'ellipsis', lineWidth: 17 },
        ),
        rect(bars, { x1: 'x1', x2: 'x2', y1: 'y1', y2: 'y2', title: 'title', fill: SERIES[0], insetRight: 1 }),
      ],
    };
  }, [shown, fromMs, stepMs]);
  return (
    <>
      <Chart label="Posts on each topic over the match" options={options} />
      <details>
        <summary>Top words and a typical post</summary>
        <table className="audience-table">
          <thead>
            <tr>
              <th>Top words</th>
              <th className="figure">Posts</th>
              <th>A typical post</th>
            </tr>
          </thead>
          <tbody>
            {shown.map(({ id, words, posts, typical }) => (
              <tr key={id}>
                <td>{words.join(', ')}</td>
                <td className="figure">{count(posts)}</td>
                <td dir="auto">{typical}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
      {topics.length > LARGEST && (
        <div>
          <Button small onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? `Show the largest ${LARGEST}` : `Show all ${topics.length} topics`}
          </Button>
        </div>
      )}
    </>
  );
}
