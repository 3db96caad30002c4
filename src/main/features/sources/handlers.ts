import type { Caller, Handlers } from '../../../shared/contract/operation.ts';
import type { SourceSettings, SourcesOverview, sourcesContract } from '../../../shared/contract/sources.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { ADDRESSES, KeyName, SourceName } from '../../../shared/source-list.ts';
import { InputError, RefusedError } from '../../base/errors.ts';
import type { QuotaMeter } from './chat/youtube-quota.ts';
import { Fault } from './fault.ts';
import type { MatchDataSource } from './match-data/match-data-source.ts';
import { fixtureOf } from './match-data/read-report.ts';
import type { OwnFeed } from './own-feed.ts';
import type { Source, SourceContext } from './source.ts';
import type { Switchboard } from './switchboard.ts';
import { RULE_CHARS, queriesFor } from './x/queries.ts';
import type { XSource } from './x/x-source.ts';

type Part = Omit<typeof sourcesContract, `replay${string}`>;
type Sources = Record<SourceName, Source> & { x: XSource; matchData: MatchDataSource; feed: OwnFeed };

/** The source that each cap stops. */
const CAPS = [
  ['xCapUsd', 'x'],
  ['youtubeCapUnits', 'youtube'],
] as const;

/** A key goes wherever its address points, so a second desk may change neither. */
function requireLocal({ local }: Caller) {
  if (!local) throw new RefusedError('Keys and addresses can be changed only on the machine that runs Touchline.');
}

async function refusingFaults<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof Fault ? new RefusedError(error.message.replace(' Trying again.', '')) : error;
  }
}

export function sourceHandlers(
  context: SourceContext,
  sources: Sources,
  switchboard: Switchboard,
  quota: QuotaMeter,
): Handlers<Part> {
  const { services, settings, secrets } = context;
  const { x, matchData, feed } = sources;

  function realMatch(matchId: number) {
    const { kind, match } = services.matches.get(matchId);
    if (kind !== 'real') throw new RefusedError(`matchId: live posts cannot go into a ${kind} match.`);
    return { match, kickoffMs: match.kickoff ? Date.parse(match.kickoff) : undefined };
  }

  return {
    sources: () => ({
      health: Object.fromEntries(
        SourceName.options.map((name) => [name, switchboard.healthOf(name)]),
      ) as SourcesOverview['health'],
      backlog: services.fastLane.backlog,
      settings: settings.value,
      keys: Object.fromEntries(KeyName.options.map((name) => [name, secrets.placeOf(name)])) as SourcesOverview['keys'],
      hasKeychain: secrets.hasKeychain,
      spend: x.meter.spend,
      quota: quota.today,
      searches: x.searches.list.map(({ matchId, purpose, added }) => ({ matchId, purpose, added })),
    }),

    async 'sources/update'(changes, caller) {
      const isChanged = (field: keyof SourceSettings) =>
        (changes[field] ?? settings.value[field]) !== settings.value[field];
      const moved = ADDRESSES.flatMap(({ name, source }) => (isChanged(name) ? source : []));
      if (moved.length > 0) requireLocal(caller);
      const unblocked = CAPS.flatMap(([cap, name]) =>
        isChanged(cap) && sources[name].health.state === 'blocked' ? name : [],
      );
      const value = services.db.durably(() => settings.update(changes));
      for (const name of new Set([...moved, ...unblocked])) await switchboard.restart(name);
      services.events.notify('sources');
      return value;
    },

    async 'sources/key'({ source, key }, caller) {
      requireLocal(caller);
      secrets.set(source, key);
      await switchboard.restart(source);
      services.events.notify('sources');
      return {};
    },

    async 'sources/start'(order) {
      const { source, matchId, add } = order;
      const { match } = realMatch(matchId);
      const others = add ? switchboard.assignmentsOf(source).filter((other) => other.matchId !== matchId) : [];
      const assignment = { matchId, ...sources[source].plan?.(order, match, others) };
      await (add ? switchboard.add(source, assignment) : switchboard.switchTo(source, assignment));
      return {};
    },

    async 'sources/stop'({ source, matchId }) {
      await (matchId === undefined ? switchboard.turnOff(source) : switchboard.drop(source, matchId));
      return {};
    },

    'sources/terms': ({ matchId }) => ({ rules: queriesFor(services.matches.get(matchId).match, RULE_CHARS) }),

    async 'sources/collect'({ matchId, from, to }) {
      const { kickoffMs = NaN } = realMatch(matchId);
      const fromMs = from ? Date.parse(from) : kickoffMs - 30 * MINUTE_MS;
      const toMs = Math.min(to ? Date.parse(to) : kickoffMs + 150 * MINUTE_MS, Date.now());
      if (Number.isNaN(fromMs + toMs))
        throw new InputError('The match has no kick-off: give it one, or give a start and an end.');
      if (fromMs >= toMs)
        throw new InputError('There is nothing to collect: the start must be in the past, and before the end.');
      await refusingFaults(() => secrets.get('x'));
      x.searches.add('collect', matchId, fromMs, toMs);
      // With no stream, X is still on: it searches, and re-checks what is approved.
      const isStreaming = switchboard.assignmentsOf('x').some(({ untilMs = 0 }) => untilMs > Date.now());
      if (!isStreaming) await switchboard.switchTo('x', { matchId, untilMs: 0 });
      return {};
    },

    'sources/collect/cancel'() {
      x.searches.cancel(({ purpose }) => purpose === 'collect');
      return {};
    },

    async 'sources/fixtures'({ date }) {
      const reports = await refusingFaults(() => matchData.api.day(date, services.background.signal));
      return { fixtures: reports.flatMap((report) => fixtureOf(report) ?? []) };
    },

    posts({ matchId, ...delivery }) {
      const matchIds =
        matchId === undefined ? switchboard.assignmentsOf('feed').map((each) => each.matchId) : [matchId];
      for (const id of matchIds) realMatch(id);
      if (delivery.dedicated && matchIds.length > 1)
        throw new InputError('matchId: the feed follows several matches, so say which one these posts are about.');
      return feed.deliver({ ...delivery, matchIds });
    },
  };
}
