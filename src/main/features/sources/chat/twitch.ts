import { parseIrc, twitchIrcEvent } from '../../../posts/formats/twitch.ts';
import { Fault } from '../fault.ts';
import { quote } from '../request.ts';
import { type SocketListener, listenTo } from '../socket.ts';
import type { SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';
import type { ChatService, Visit } from './chat-source.ts';

const CHANNEL = /^\/(?:(?:popout|embed|moderator)\/)?(?!(?:videos|directory)\b)(\w{2,25})(?:\/chat)?\/?$/;
/** Without these, no message has an id and no delete is sent. */
const CAPABILITIES = 'twitch.tv/tags twitch.tv/commands';

/** Twitch's chat over IRC, which unlike EventSub can be read with no login. */
export class TwitchChat implements ChatService {
  readonly network = 'twitch';
  readonly addressHelp = 'Paste the address of a Twitch channel, such as https://www.twitch.tv/yourchannel.';
  readonly #context: SourceContext;

  constructor(context: SourceContext) {
    this.#context = context;
  }

  streamIn({ hostname, pathname }: URL) {
    return /^(?:www\.|m\.)?twitch\.tv$/.test(hostname) ? CHANNEL.exec(pathname)?.[1]?.toLowerCase() : undefined;
  }

  /** Twitch replays nothing, so approvals are doubted at both ends of a gap. */
  async hear({ stream, room, onLive, signal }: Visit): Promise<never> {
    let isJoined = false;
    const joinByMs = performance.now() + TIMING.stallMs;
    const listener: SocketListener = {
      ping: 'PING :touchline',
      onOpen(send) {
        send(`CAP REQ :${CAPABILITIES}`);
        send(`NICK justinfan${10_000 + Math.floor(Math.random() * 80_000)}`);
        send(`JOIN #${stream}`);
      },
      onMessage(frame, send) {
        const lines = frame.split('\r\n').flatMap((line) => parseIrc(line) ?? []);
        room.obey(lines, twitchIrcEvent);
        for (const { command, params, text } of lines) {
          if (command === 'PING') send(`PONG :${text}`);
          else if (command === 'RECONNECT') throw new Fault('network', 'Twitch is restarting its chat. Reconnecting.');
          else if (command === 'CAP' && params.includes('NAK'))
            throw new Fault('blocked', 'Twitch would not tell of deletes, so its chat is not read.');
          else if (command === 'NOTICE' && !isJoined)
            throw new Fault('blocked', `Twitch would not open the chat of ${stream}${quote(text)}.`);
          else if (command === 'ROOMSTATE' && !isJoined) {
            isJoined = true;
            void room.doubt();
          }
        }
        if (isJoined) onLive();
        // Twitch says nothing of a channel that does not exist.
        else if (performance.now() > joinByMs)
          throw new Fault('blocked', `Twitch has no chat for ${stream}. Check the channel’s address.`);
      },
    };
    try {
      return await listenTo('Twitch', new URL(this.#context.settings.value.twitchUrl), listener, signal);
    } finally {
      if (isJoined && !signal.aborted) await room.doubt();
    }
  }
}
