import { type Socket, connect } from 'node:net';
import { createInterface } from 'node:readline';

const REPLY_MS = 3000;
const CLOSE_MS = 500;

/** Inside quotes, AMCP knows only these escapes. */
export const quoted = (text: string) => `"${text.replace(/[\\"]/g, '\\$&').replace(/\r?\n|\r/g, '\\n')}"`;

/** One TCP connection to CasparCG. Commands go out at once, and each reply finds its command by a `REQ` id. */
export class AmcpConnection {
  /** Gives the cause, once the connection has ended. */
  readonly ended: Promise<string>;
  readonly #socket: Socket;
  readonly #waiting = new Map<string, { timer: NodeJS.Timeout; onReply(code: number): void }>();
  #nextId = 1;

  constructor(host: string, port: number, onOpen: (localAddress: string) => void) {
    const socket = (this.#socket = connect({ host, port, noDelay: true, timeout: REPLY_MS }));
    let cause = 'It closed the connection.';
    socket.once('timeout', () => socket.destroy(new Error('no answer')));
    socket.once('connect', () => onOpen(socket.setTimeout(0).localAddress!));
    const onError = (error: NodeJS.ErrnoException) =>
      (cause = `It cannot be reached (${error.code ?? error.message}).`);
    // The line reader repeats the socket's errors, but stops listening once the server has closed its end.
    socket.on('error', onError);
    createInterface({ input: socket, crlfDelay: Infinity })
      .on('line', (line) => this.#read(line))
      .on('error', onError);
    this.ended = new Promise((resolve) =>
      socket.once('close', () => {
        for (const { timer } of this.#waiting.values()) clearTimeout(timer);
        resolve(cause);
      }),
    );
  }

  get isBusy() {
    return this.#waiting.size > 0;
  }

  /** A command that gets no reply in time ends the connection, since nothing is then known of the layer. */
  send(command: string, onReply: (code: number) => void) {
    if (!this.#socket.writable) return;
    const id = String(this.#nextId++);
    const timer = setTimeout(() => this.#socket.destroy(new Error('no reply')), REPLY_MS);
    this.#waiting.set(id, { timer, onReply });
    this.#socket.write(`REQ ${id} ${command}\r\n`);
  }

  /** Lets what has been sent go out first. */
  async close() {
    if (this.#socket.connecting) this.#socket.destroy();
    else this.#socket.end();
    const timer = setTimeout(() => this.#socket.destroy(), CLOSE_MS);
    await this.ended;
    clearTimeout(timer);
  }

  /** The other lines are data, or the echo that follows a 400. */
  #read(line: string) {
    const [, id = '', code] = /^RES (\d+) (\d{3})\b/.exec(line) ?? [];
    const waiting = this.#waiting.get(id);
    if (!waiting) return;
    this.#waiting.delete(id);
    clearTimeout(waiting.timer);
    waiting.onReply(Number(code));
  }
}
