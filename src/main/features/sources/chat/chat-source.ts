import { once } from 'node:events';
import { type Match, matchTitle } from '../../../../shared/match.ts';
import type { Network } from '../../../../shared/networks.ts';
import { InputError, RefusedError } from '../../../base/errors.ts';
import type { Services } from '../../../live/services.ts';
import { doublingBackOff } from '../fault.ts';
import { Health } from '../health.ts';
import { Jobs } from '../jobs.ts';
import type { Assignment, Following, Order, Source } from '../source.ts';
import { ChatRoom } from './chat-room.ts';

export interface Visit {
  /** What `streamIn` found. */
  stream: string;
  matchId: number;
  match: Match;
  /** How many of the service's chats are being heard, this one included. */
  chats: number;
  room: ChatRoom;
  /** Call it on each sign that the chat can be heard. */
  onLive(): void;
  signal: AbortSignal;
}

/** All that differs between one service's live chat and another's. */
export interface ChatService {
  network: Network;
  /** Says what to paste. */
  addressHelp: string;
  /** The service's name for the stream at an address. */
  streamIn(url: URL): string | undefined;
  /** Listens until it throws a Fault, or polls once and gives the wait before the next. */
  hear(visit: Visit): Promise<number | 'finished'>;
  leave?(matchId: number): void;
}

interface Connection {
  health: Health;
  stop: AbortController;
}

/** The live chats of any service: one stream for each match, on a connection of its own. */
export class ChatSource implements Source {
  readonly health: Health;
  readonly #services: Services;
  readonly #chat: ChatService;
  readonly #connections = new Map<Assignment, Connection>();
  #run?: { following: Following; ended: Promise<unknown> };

  constructor(services: Services, chat: ChatService) {
    this.#services = services;
    this.#chat = chat;
    this.health = new Health(services.events);
  }

  plan({ address }: Order, _match: Match, others: readonly Assignment[]) {
    const stream = this.#streamAt(address);
    const other = others.find((assignment) => this.#streamAt(assignment.address) === stream);
    if (other) throw new RefusedError(`That chat is taken to be about ${this.#titleOf(other)}. Drop it there first.`);
    return { address };
  }

  async run(following: Following, signal: AbortSignal) {
    const run = (this.#run = { following, ended: Promise.resolve<unknown>(undefined) });
    this.health.state = 'connecting';
    this.follow();
    await once(signal, 'abort');
    this.#run = undefined;
    this.follow();
    await run.ended;
  }

  follow() {
    const run = this.#run;
    const wanted = run?.following() ?? [];
    for (const [assignment, { health, stop }] of this.#connections) {
      if (wanted.includes(assignment)) continue;
      stop.abort();
      this.health.removePart(health);
      this.#connections.delete(assignment);
    }
    if (!run) return;
    for (const assignment of wanted)
      if (!this.#connections.has(assignment)) run.ended = Promise.all([run.ended, this.#connect(assignment)]);
  }

  stateOf(assignment: Assignment) {
    return this.#connections.get(assignment)?.health.state;
  }

  leave(matchId: number) {
    this.#chat.leave?.(matchId);
  }

  #connect(assignment: Assignment) {
    const { matchId } = assignment;
    const [health, stop] = [this.health.addPart(this.#titleOf(assignment)), new AbortController()];
    const { signal } = stop;
    this.#connections.set(assignment, { health, stop });
    const otherIds = () => [...this.#connections.keys()].map((other) => other.matchId).filter((id) => id !== matchId);
    const stream = this.#streamAt(assignment.address);
    const room = new ChatRoom(this.#services, health, this.#chat.network, matchId, otherIds);
    const hear = (onLive: () => void) => {
      const { match } = this.#services.matches.get(matchId);
      const chats = [...this.#connections.values()].filter((other) => other.health.state !== 'finished').length;
      return this.#chat.hear({ stream, matchId, match, chats, room, onLive, signal });
    };
    return new Jobs(health, doublingBackOff, signal).main(hear).finally(() => room.clearing);
  }

  #titleOf({ matchId }: Assignment) {
    return matchTitle(this.#services.matches.get(matchId).match);
  }

  /** A browser's address bar often hides the scheme. */
  #streamAt(address = '') {
    const url = URL.parse(/^https?:\/\//i.test(address) ? address : `https://${address}`);
    const stream = url && this.#chat.streamIn(url);
    if (!stream) throw new InputError(this.#chat.addressHelp);
    return stream;
  }
}
