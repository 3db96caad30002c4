import { evenSample } from '../../base/even-sample.ts';
import { type SavedModel, loadModel } from './choice/saved-model.ts';
import { historyBefore } from './log/history.ts';
import { type LogEvent, buildLog } from './log/log.ts';
import { type Slate, greedySlate } from './slate.ts';

const AUDIENCE_SAMPLE = 500;

/** Each viewer's slate for the period after the log. A viewer with no history on the model's topics gets the audience's. */
export function* recommend(saved: SavedModel, events: LogEvent[], size: number, values = new Map<string, number>()) {
  const { topics } = saved.report;
  const [model, log] = [loadModel(saved), buildLog(events, saved, topics)];
  const request = { candidates: [...topics.keys()], size, valueOf: (topic: number) => values.get(topics[topic]!) ?? 1 };
  // As in training, periods in which nothing was logged do not count.
  const periods = new Set(log.viewers.values().flatMap((visits) => visits.map(({ period }) => period)));
  const logged = [...periods].filter((period) => period >= (saved.loggedPeriods?.[0] ?? 0)).toSorted((a, b) => a - b);
  const histories = Array.from(log.viewers.values(), (visits) => historyBefore(visits, log.lastPeriod + 1, logged));
  let common: Slate | undefined;
  for (const [index, user] of [...log.viewers.keys()].entries()) {
    const history = histories[index]!;
    const slate =
      history.topics.length > 0
        ? greedySlate(model, [history], request)
        : (common ??= greedySlate(model, evenSample(histories, AUDIENCE_SAMPLE), request));
    yield {
      user,
      topics: slate.map(({ topic }) => topics[topic]!),
      chances: slate.map(({ chance }) => Number(chance.toFixed(4))),
    };
  }
}
