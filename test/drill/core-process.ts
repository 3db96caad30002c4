import { execFileSync, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { httpClient } from '../../src/shared/http-client.ts';
import { MATCH_DATA_KEY } from '../support/match-data-server.ts';
import { X_TOKEN } from '../support/x-server.ts';

const CLI = join(import.meta.dirname, '../../out/main/cli.js');
const PRELOAD = new URL('preload.ts', import.meta.url).href;
const MOST_CRASHES = 5;

const refuse = (message, status) => Object.assign(new Error(message), { status });

/** The built `serve`, started again whenever it ends, as a service manager would. Each run of it is a life. */
export class CoreProcess {
  lives = [];
  /** What it printed each time that it ended unasked. */
  crashes = [];
  #home;
  #clockMs = 0;
  #isStopping = false;
  #orders = 0;
  #answers = new EventEmitter();

  constructor(home) {
    this.#home = home;
    this.#start();
  }

  get life() {
    return this.lives.at(-1);
  }

  /** Waits for a life that is serving. */
  async up() {
    for (;;) {
      const { life } = this;
      await Promise.race([life.serving, life.ended]);
      if (life.origin && !life.isEnding) return life;
      await life.ended;
      if (life === this.life) throw new Error(`The core has stopped for good. ${this.crashes.at(-1) ?? ''}`);
    }
  }

  call = async (name, input = {}) => (await this.up()).callAs('Drill')(name, input);

  async kill() {
    const { life } = this;
    life.isEnding = true;
    life.child.kill('SIGKILL');
    await life.ended;
  }

  stop() {
    this.#isStopping = true;
    return this.kill();
  }

  /** Has the preloaded module do something. Gives nothing if the core ends first. */
  async order(order, value) {
    const { child, ended } = await this.up();
    const id = String(++this.#orders);
    child.send({ id, order, value }, () => {});
    return Promise.race([once(this.#answers, id).then(([answer]) => answer), ended]);
  }

  moveClock(offsetMs) {
    this.#clockMs = offsetMs;
    return this.order('moveClock', offsetMs);
  }

  /** Makes every write to a file fail, in this life of the core alone. Returns the way to end that. */
  async fillDisk() {
    const life = await this.up();
    const limit = (bytes) => {
      if (!life.isEnding) execFileSync('prlimit', [`--pid=${life.child.pid}`, `--fsize=${bytes}:`]);
      life.isDiskFull = bytes === 0;
    };
    limit(0);
    return () => limit('unlimited');
  }

  #start() {
    const child = spawn(process.execPath, ['--expose-gc', '--import', PRELOAD, CLI, 'serve', '--port', '0', '--json'], {
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      env: {
        ...process.env,
        TOUCHLINE_HOME: this.#home,
        TOUCHLINE_PROVIDER: 'cpu',
        TOUCHLINE_X_TOKEN: X_TOKEN,
        TOUCHLINE_MATCH_DATA_TOKEN: MATCH_DATA_KEY,
        DRILL_CLOCK_MS: String(this.#clockMs),
      },
    });
    child.on('message', ({ id, answer }) => this.#answers.emit(id, answer));
    const complaints = text(child.stderr);
    const life = { number: this.lives.length, child, isDiskFull: false, isEnding: false, endedMs: Infinity };
    life.serving = once(createInterface({ input: child.stdout }), 'line').then(([line]) => {
      const { url, token } = JSON.parse(line);
      const { origin } = new URL(url);
      const sendAs = (desk) => (address, request) =>
        fetch(address, { ...request, headers: { ...request.headers, 'Touchline-Desk': desk } });
      Object.assign(life, {
        origin,
        token,
        callAs: (desk) => httpClient(origin, token, { refuse, session: 'drill', send: sendAs(desk) }),
      });
    });
    life.ended = once(child, 'exit').then(async ([code, signal]) => {
      const wasAsked = life.isEnding;
      Object.assign(life, { isEnding: true, endedMs: performance.now() });
      if (!wasAsked) this.crashes.push(`It ended with ${signal ?? code}: ${(await complaints).slice(-1500)}`);
      if (!this.#isStopping && this.crashes.length < MOST_CRASHES) this.#start();
    });
    this.lives.push(life);
  }
}
