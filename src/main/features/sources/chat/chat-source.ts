import type { Match } from '../../../../shared/match.ts';
import type { Network } from '../../../../shared/networks.ts';
import { InputError } from '../../../base/errors.ts';
import type { Services } from '../../../live/services.ts';
import { doublingBackOff } from '../fault.ts';
import { Health } from '../health.ts';
import { Jobs } from '../jobs.ts';
import type { Assignment, Order, Source } from '../source.ts';
import { ChatRoom } from './chat-room.ts';

export interface Visit {
  /** What `streamIn` found. */
  stream: string;
  match: Match;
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
  forget?(): void;
}

/** The live chat of one stream, on any service. */
export class ChatSource implements Source {
  readonly health: Health;
  readonly #services: Services;
  readonly #chat: ChatService;

  constructor(services: Services, chat: ChatService) {
    this.#services = services;
    this.#chat = chat;
    this.health = new Health(services.events);
  }

  plan({ address }: Order) {
    this.#streamAt(address);
    return { address };
  }

  run({ matchId, address }: Assignment, signal: AbortSignal) {
    const stream = this.#streamAt(address);
    const room = new ChatRoom(this.#services, this.health, this.#chat.network, matchId);
    return new Jobs(this.health, doublingBackOff, signal)
      .main((onLive) =>
        this.#chat.hear({ stream, match: this.#services.matches.get(matchId).match, room, onLive, signal }),
      )
      .finally(() => room.clearing);
  }

  forget() {
    this.#chat.forget?.();
  }

  /** A browser's address bar often hides the scheme. */
  #streamAt(address = '') {
    const url = URL.parse(/^https?:\/\//i.test(address) ? address : `https://${address}`);
    const stream = url && this.#chat.streamIn(url);
    if (!stream) throw new InputError(this.#chat.addressHelp);
    return stream;
  }
}
