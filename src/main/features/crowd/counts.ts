import type { CrowdCount, CrowdSubject, Named, Poll } from '../../../shared/contract/crowd.ts';
import { type Crowd, LEAST_VOICES } from '../../../shared/crowd.ts';
import { MINUTE_MS } from '../../../shared/durations.ts';
import { matchClock, periodsOf } from '../../../shared/match-clock.ts';
import { Side } from '../../../shared/match.ts';
import { filterPaced } from '../../base/long-lists.ts';
import { mapPaced } from '../../base/pacing.ts';
import type { Services } from '../../live/services.ts';
import { captioned } from './caption.ts';
import { goalsOf, hasListedTerm, whyHeld, whyWrong } from './checks.ts';
import type { CrowdStore } from './crowd-store.ts';
import { type Finder, Mentions } from './mentions.ts';
import { alongOf, countMoods, ticksOf } from './mood.ts';
import { countTalk, nameFinder, squadsOf, strangersAmong } from './players.ts';
import { answerFinder, countVotes } from './poll.ts';
import { type Said, readSaid } from './voices.ts';
import type { Wording } from './wording.ts';

const CHART_MINUTES = { least: 10, afterFullTime: 5 };
const PLAYERS = { least: 2, most: 5, leastVoices: 10 };
const READERS_KEPT = 8;

const refused = (refusal: string): CrowdCount => ({ refusal, warnings: [] });
const tooFew = (voices: number) => refused(`Too few voices: ${voices} so far, and it needs ${LEAST_VOICES}.`);
const ifAnonymous = (posts: readonly Said[]) =>
  posts.length > 0 && posts.every(({ author }) => author === undefined)
    ? refused('These posts do not name their authors, so their voices cannot be counted.')
    : undefined;

/** Counts a match's crowd from its stored scores, in slices, under the filters and decisions as they now stand. */
export class Counts {
  readonly #services: Services;
  readonly #store: CrowdStore;
  readonly #wording: Wording;
  /** By what they look for, the latest used last. */
  readonly #readers = new Map<string, Mentions>();

  constructor(services: Services, store: CrowdStore, wording: Wording) {
    this.#services = services;
    this.#store = store;
    this.#wording = wording;
    services.events.on('revised', (postId) => {
      const stored = this.#readers.size > 0 && services.posts.byId(postId);
      if (stored) for (const reader of this.#readers.values()) reader.forget(stored.key);
    });
  }

  of(subject: CrowdSubject): Promise<CrowdCount> {
    return subject.kind === 'poll' ? this.poll(this.#store.poll(subject.pollId)) : this[subject.kind](subject.matchId);
  }

  async mood(matchId: number): Promise<CrowdCount> {
    const { matches, moments } = this.#services;
    const posts = await readSaid(this.#services, matchId);
    const { match } = matches.get(matchId);
    if (!match.kickoff) return refused('The match has no kick-off time.');
    const fromMs = Date.parse(match.kickoff);
    const { halves, fullTimeMs } = periodsOf(fromMs, match.events, moments.list(matchId));
    const standing = goalsOf(this.#services, matchId);
    const nowMs = Math.max(matches.nowMs(matchId), ...standing.map(({ atMs }) => atMs));
    const span = { fromMs, toMs: Math.min(nowMs, fullTimeMs + CHART_MINUTES.afterFullTime * MINUTE_MS) };
    if (span.toMs - fromMs < CHART_MINUTES.least * MINUTE_MS)
      return refused(`It needs ${CHART_MINUTES.least} minutes of the match.`);
    const { moods, voices } = await countMoods(posts, span);
    if (voices === 0)
      return (
        ifAnonymous(posts) ?? refused('Too few voices: neither side has had enough fans posting through the match.')
      );

    const goals = standing.flatMap(({ side, atMs, minute }) =>
      side ? { along: alongOf(atMs, span), side, minute } : [],
    );
    const ticks = ticksOf(halves, span);
    const heard = standing.filter(({ source }) => source === 'posts').map(({ minute }) => minute);
    const silent = Side.options.filter((side) => moods[side].length === 0);
    return this.#checked(
      { kind: 'mood', matchId },
      { kind: 'mood', ...this.#heading(matchId, nowMs), voices, moods, goals, ticks },
      [
        ...(heard.length > 0 ? [`Check the score: only the posts tell of a goal at ${heard.join(', ')}.`] : []),
        ...silent.map((side) => `Too few ${match[side].shortName} fans have posted, so their mood is left out.`),
      ],
    );
  }

  async players(matchId: number): Promise<CrowdCount & { names: Named[] }> {
    const { matches, moments } = this.#services;
    const { match } = matches.get(matchId);
    const squads = squadsOf(match);
    const known = [...squads.map(({ name }) => name), ...Side.options.flatMap((side) => match[side].manager ?? [])];
    const strangers = strangersAmong(moments.learntTerms(matchId), known);
    const people = await mapPaced([...squads, ...strangers].entries(), ([at, person]) => {
      const status = this.#statusOf(matchId, person.name) ?? (at < squads.length ? 'listed' : 'unlisted');
      return { ...person, status } as const;
    });
    const reader = this.#reader([matchId, squads, strangers.map(({ name }) => name)], () =>
      nameFinder(squads, strangers),
    );
    const mentions = await reader.among(await readSaid(this.#services, matchId));
    const { talk, voices } = await countTalk(people, mentions, ({ status }) => status === 'listed');
    const names = talk.filter((each) => each.voices > 0).toSorted((a, b) => b.voices - a.voices);

    const players = names
      .flatMap(({ status, side, ...said }) => (status === 'listed' && side ? { ...said, side } : []))
      .filter((player) => player.voices >= PLAYERS.leastVoices)
      .slice(0, PLAYERS.most);
    if (squads.length === 0) return { names, ...refused('Neither team has a squad. Only a squad’s names can air.') };
    if (voices < LEAST_VOICES) return { names, ...(ifAnonymous(mentions) ?? tooFew(voices)) };
    if (players.length < PLAYERS.least)
      return { names, ...refused(`Too few voices: it needs two players whom ${PLAYERS.leastVoices} fans have named.`) };
    const missed = names
      .filter(({ status, voices }) => (status === 'unlisted' || status === 'held') && voices > players.at(-1)!.voices)
      .map(({ name }) => name);
    const warnings = missed.length > 0 ? [`Named more often, but in no squad or held: ${missed.join(', ')}.`] : [];
    const crowd: Crowd = { kind: 'players', ...this.#heading(matchId), voices, players };
    return { names, ...this.#checked({ kind: 'players', matchId }, crowd, warnings) };
  }

  async poll(poll: Poll): Promise<CrowdCount & { votes: number[]; uncounted: number; held: string[] }> {
    const { id, matchId, question, openedMs, closedMs } = poll;
    await this.#wording.check(poll);
    const lastMs = closedMs ?? this.#services.matches.nowMs(matchId) + MINUTE_MS;
    const written = await readSaid(this.#services, matchId, ({ timeMs }) => timeMs >= openedMs && timeMs <= lastMs);
    const mentions = await this.#reader(id, () => answerFinder(poll)).among(written);
    const passed = await filterPaced(mentions, ({ passes }) => passes);
    const votes = await countVotes(poll, passed);
    const held = this.#wording.holdsOn(poll);
    const tally = { votes, uncounted: mentions.length - passed.length, held };
    const fault = whyHeld(held);
    if (fault) return { ...tally, ...refused(fault) };
    const voices = votes.reduce((sum, count) => sum + count);
    if (voices < LEAST_VOICES) return { ...tally, ...(ifAnonymous(passed) ?? tooFew(voices)) };

    const isOpen = closedMs === undefined;
    const options = poll.options.map(({ label, terms }, at) => ({ label, term: terms[0]!, votes: votes[at]! }));
    const crowd: Crowd = { kind: 'poll', ...this.#heading(matchId, closedMs), voices, question, isOpen, options };
    const warnings = isOpen ? ['The poll is open, so its figures will go on moving, on air too.'] : [];
    return { ...tally, ...this.#checked({ kind: 'poll', pollId: id }, crowd, warnings) };
  }

  #checked(subject: CrowdSubject, crowd: Crowd, warnings: string[]): CrowdCount {
    const fault = whyWrong(this.#services, this.#store, this.#wording, subject, crowd);
    const id = `crowd:${subject.kind}:${subject.kind === 'poll' ? subject.pollId : subject.matchId}`;
    return fault ? refused(fault) : { graphic: captioned(id, crowd), warnings };
  }

  #heading(matchId: number, atMs = this.#services.matches.nowMs(matchId)) {
    const { match } = this.#services.matches.get(matchId);
    return {
      teams: { home: match.home.shortName, away: match.away.shortName },
      minute: matchClock(match, this.#services.moments.list(matchId), atMs) ?? '',
    };
  }

  #statusOf(matchId: number, name: string) {
    if (this.#store.isStruck(matchId, name)) return 'struck';
    return hasListedTerm(this.#services, name) ? 'held' : undefined;
  }

  #reader(sought: unknown, makeFinder: () => Finder): Mentions {
    const key = JSON.stringify(sought);
    const reader = this.#readers.get(key) ?? new Mentions(this.#services.posts, makeFinder());
    this.#readers.delete(key);
    if (this.#readers.set(key, reader).size > READERS_KEPT) this.#readers.delete(this.#readers.keys().next().value!);
    return reader;
  }
}
