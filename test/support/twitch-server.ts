import { randomUUID } from 'node:crypto';
import { WebSocketServer } from 'ws';
import { startSourceServer } from './source-server.ts';

export const CHANNEL = 'invented_fc';
export const TWITCH_ADDRESS = `https://www.twitch.tv/${CHANNEL}`;
export const OTHER_CHANNEL = 'invented_town';

const userIdOf = (login) => String(Buffer.from(login).reduce((sum, byte) => sum * 7 + byte, 0));

/** Twitch's IRC over a WebSocket, with two channels. Like Twitch it replays nothing, and tells of deletes only if asked. */
export async function startTwitchServer() {
  const server = await startSourceServer(() => ({ status: 426, body: {} }));
  const members = new Map();
  const heard = [];

  new WebSocketServer({ server: server.http }).on('connection', (client) => {
    let [capabilities, nick] = ['', ''];
    const say = (line) => client.send(`${line}\r\n`);
    client.on('error', () => {}).on('close', () => members.delete(client));
    client.on('message', (data) => {
      heard.push(String(data));
      const [, command, rest] = /^(\w+) (.*)/.exec(String(data));
      if (command === 'CAP') say(`:tmi.twitch.tv CAP * ACK :${(capabilities = rest.split(':')[1])}`);
      if (command === 'PING') say(`:tmi.twitch.tv PONG tmi.twitch.tv ${rest}`);
      if (command === 'NICK') say(`:tmi.twitch.tv 001 ${(nick = rest)} :Welcome, GLHF!`);
      if (command !== 'JOIN' || ![CHANNEL, OTHER_CHANNEL].includes(rest.slice(1)) || !/^justinfan\d+$/.test(nick))
        return;
      members.set(client, (tags, line) => {
        if (/ #\w+/.test(line) && !line.includes(` ${rest}`)) return;
        if (!line.includes('PRIVMSG') && !capabilities.includes('twitch.tv/commands')) return;
        const pairs = Object.entries(tags).map(([name, value]) => `${name}=${value}`);
        say(pairs.length > 0 && capabilities.includes('twitch.tv/tags') ? `@${pairs.join(';')} ${line}` : line);
      });
      members.get(client)({ 'room-id': 1 }, `:tmi.twitch.tv ROOMSTATE ${rest}`);
    });
  });

  const emit = (tags, line) => members.forEach((send) => send(tags, line));
  return {
    ...server,
    heard,
    memberCount: () => members.size,
    emit,
    chatUrl: server.url.replace('http', 'ws'),
    userIdOf,
    /** An invented message. Returns its id. */
    publish(login, text, more = {}, channel = CHANNEL) {
      const id = randomUUID();
      const tags = {
        id,
        emotes: '',
        'display-name': login.toUpperCase(),
        'user-id': userIdOf(login),
        'tmi-sent-ts': Date.now(),
      };
      emit({ ...tags, ...more }, `:${login}!${login}@${login}.tmi.twitch.tv PRIVMSG #${channel} :${text}`);
      return id;
    },
    remove: (id) => emit({ 'target-msg-id': id }, `:tmi.twitch.tv CLEARMSG #${CHANNEL} :its words`),
    ban: (login) => emit({ 'target-user-id': userIdOf(login) }, `:tmi.twitch.tv CLEARCHAT #${CHANNEL} :${login}`),
    clear: () => emit({ 'room-id': 1 }, `:tmi.twitch.tv CLEARCHAT #${CHANNEL}`),
  };
}
