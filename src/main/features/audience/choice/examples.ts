import { InputError } from '../../../base/errors.ts';
import { type Random, shuffled } from '../../../base/random.ts';
import { historyBefore } from '../log/history.ts';
import { type Log, type Visit, periodAt } from '../log/log.ts';
import type { Example, Offer } from './choice-model.ts';

/** The paper's number of periods, for a log with no impressions: there, every viewer is in every period. */
const PUBLISHED_PERIODS = 14;
/** Past this many shown topics a split is sampled, so that training takes a bounded time. */
const MOST_SHOWN = 400_000;
const FEWEST_PERIODS = 3;

export interface Publication {
  topic: string;
  atMs: number;
}

export interface Selection {
  periodMs: number;
  leastActivity: number;
  /** Train on the busiest run of this many periods. Earlier ones still count as history. */
  periods?: number;
  /** Stands in for impressions, where the log has none. Without it, every topic counts as shown. */
  published?: Publication[];
}

type Offers = Map<number, Omit<Offer, 'history'>>;

/** The non-empty periods of the window of `length` periods that has the most visits. */
function busiestPeriods(log: Log, length: number, isUsable: (visit: Visit) => boolean): number[] {
  const sizes = new Map<number, number>();
  for (const visits of log.viewers.values()) {
    for (const visit of visits) if (isUsable(visit)) sizes.set(visit.period, (sizes.get(visit.period) ?? 0) + 1);
  }
  const periods = [...sizes.keys()].toSorted((a, b) => a - b);
  let best = { size: 0, from: 0, to: 0 };
  for (let [from, to, size] = [0, 0, 0]; to < periods.length; to++) {
    size += sizes.get(periods[to]!)!;
    while (periods[to]! - periods[from]! >= length) size -= sizes.get(periods[from++]!)!;
    if (size >= best.size) best = { size, from, to };
  }
  return periods.slice(best.from, best.to + 1);
}

function publishedOffers({ topics }: Log, published: Publication[], periodMs: number): Offers {
  const offers: Offers = new Map();
  for (const [period, posts] of Map.groupBy(published, ({ atMs }) => periodAt(atMs, periodMs))) {
    const byTopic = Map.groupBy(posts, ({ topic }) => topic);
    const volumes = topics.map((topic) => byTopic.get(topic)?.length ?? 0);
    offers.set(period, { shown: [...topics.keys()].filter((place) => volumes[place]! > 0), volumes });
  }
  return offers;
}

/** One example per viewer and period, split by time: the last periods are for testing, and the one before for validation. */
export function splitExamples(log: Log, selection: Selection, random: Random) {
  const { hasImpressions, topics } = log;
  const offers = selection.published && publishedOffers(log, selection.published, selection.periodMs);
  const everything = { shown: [...topics.keys()] };
  const length = selection.periods ?? (hasImpressions ? Infinity : PUBLISHED_PERIODS);
  const periods = busiestPeriods(log, length, ({ period, shown }) =>
    hasImpressions ? shown.length > 0 : !offers || offers.has(period),
  );
  if (periods.length < FEWEST_PERIODS) {
    const found = `Training needs ${FEWEST_PERIODS} periods with something shown, and the log has ${periods.length}`;
    throw new InputError(`${found}: shorten the period, or log for longer`);
  }
  const testPeriods = periods.length > 5 ? 2 : 1;
  const [validationFrom, testFrom] = periods.slice(-testPeriods - 1) as [number, number];

  // Counted before the test periods, whose labels must not decide who is tested.
  const isActive = (viewer: string) =>
    log.activity.get(viewer)!.filter((period) => period < testFrom).length >= selection.leastActivity;
  const kept = [...log.viewers].filter(([viewer]) => isActive(viewer)).map(([, visits]) => visits);

  const slots = kept.flatMap((visits) => {
    if (hasImpressions) {
      const inRun = visits.filter(({ period }) => period >= periods[0]! && period <= periods.at(-1)!);
      return inRun.map(({ period, shown }) => ({ visits, period, offer: { shown } }));
    }
    // Without impressions, a viewer's first period always has an engagement, so it is left out to avoid bias.
    const later = periods.filter((period) => period > (visits[0]?.period ?? Infinity));
    return later.map((period) => ({ visits, period, offer: offers?.get(period) ?? everything }));
  });

  function between(from: number, to: number): Example[] {
    const inSpan = slots.filter(({ period, offer }) => period >= from && period < to && offer.shown.length > 0);
    let room = MOST_SHOWN;
    return shuffled(inSpan, random)
      .filter(({ offer }) => (room -= offer.shown.length) >= 0)
      .map(({ visits, period, offer }) => ({
        ...offer,
        history: historyBefore(visits, period, periods),
        engaged: visits.find((visit) => visit.period === period)?.engaged ?? [],
      }));
  }
  const splits = {
    train: between(-Infinity, validationFrom),
    validation: between(validationFrom, testFrom),
    test: between(testFrom, Infinity),
  };
  for (const [name, examples] of Object.entries(splits)) {
    if (examples.length === 0)
      throw new InputError(`No viewer is active enough, or there early enough, for the ${name} split`);
  }
  if (!splits.train.some(({ engaged }) => engaged.length > 0))
    throw new InputError('The training periods have no engagement of the target kind');
  const viewersLeftOut = log.viewers.size - kept.length;
  return {
    ...splits,
    loggedPeriods: periods,
    counts: { viewers: kept.length, viewersLeftOut, periods: periods.length, testPeriods },
  };
}

export type Splits = ReturnType<typeof splitExamples>;
