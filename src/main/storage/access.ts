import { hash, randomBytes, randomUUID, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { Link } from '../../shared/contract/people.ts';
import { type Settings, isOpenToHttp } from '../../shared/contract/settings.ts';
import type { TokenName } from '../../shared/contract/upkeep.ts';
import { writeWhole } from '../base/write-whole.ts';

const DEFAULT_PORT = 4780;

const fileIn = (home: string) => join(home, 'access.json');
const newToken = () => randomBytes(24).toString('hex');

const FIELDS = { desk: 'token', output: 'outputToken', posts: 'postsToken' } as const;

const Stored = z.object({
  token: z.string().min(16),
  outputToken: z.string().min(16),
  postsToken: z.string().min(16),
  /** Kept out of the database, so that restoring a backup cannot bring a revoked link back. */
  links: z.array(Link).default([]),
  /** The port to try first. */
  preferredPort: z.number(),
  /** Where the core last listened. */
  port: z.number().optional(),
  preferredSecurePort: z.number().optional(),
});
type Stored = z.infer<typeof Stored>;

function read(file: string): Stored {
  try {
    return Stored.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (cause) {
    throw new Error(`${file} cannot be read. Delete it, and Touchline will make new tokens.`, { cause });
  }
}

export const outwardAddresses = () =>
  Object.values(networkInterfaces())
    .flatMap((list) => list ?? [])
    .flatMap(({ internal, family, address }) => (!internal && family === 'IPv4' ? address : []));

/** A data folder's port, tokens and links. They survive restarts, since OBS and Companion keep them. */
export class Access {
  /** Set while this process serves HTTPS. */
  secure?: { port: number; fingerprint: string };
  readonly #file: string;
  #stored: Stored;

  static exists(home: string) {
    return existsSync(fileIn(home));
  }

  constructor(home: string) {
    this.#file = fileIn(home);
    const isNew = !Access.exists(home);
    this.#stored = isNew
      ? { token: newToken(), outputToken: newToken(), postsToken: newToken(), links: [], preferredPort: DEFAULT_PORT }
      : read(this.#file);
    if (isNew) this.update({});
  }

  /** Commands everything. */
  get token() {
    return this.#stored.token;
  }

  /** Reads the outputs, and commands nothing. */
  get outputToken() {
    return this.#stored.outputToken;
  }

  /** Sends the broadcaster's own posts, and can neither read nor air one. */
  get postsToken() {
    return this.#stored.postsToken;
  }

  get links(): readonly Link[] {
    return this.#stored.links;
  }

  get port() {
    return this.#stored.port;
  }

  get preferredPort() {
    return this.#stored.preferredPort;
  }

  get preferredSecurePort() {
    return this.#stored.preferredSecurePort;
  }

  get localOrigin() {
    return `http://127.0.0.1:${this.port}`;
  }

  get secureOrigins(): string[] {
    const { secure } = this;
    return secure ? outwardAddresses().map((address) => `https://${address}:${secure.port}`) : [];
  }

  /** This machine's own origin first, and then those for other machines: plain if allowed, as playout often needs. */
  origins(settings: Settings): string[] {
    const plain = () => outwardAddresses().map((address) => `http://${address}:${this.port}`);
    return [this.localOrigin, ...(isOpenToHttp(settings) ? plain() : this.secureOrigins)];
  }

  consoleUrl(origin = this.localOrigin, token = this.token) {
    return `${origin}/?token=${token}`;
  }

  /** Everywhere that a browser can open the console, this machine first. */
  consoleUrls(settings: Settings, token = this.token): string[] {
    const origins = new Set([...this.origins(settings), ...this.secureOrigins]);
    return Array.from(origins, (origin) => this.consoleUrl(origin, token));
  }

  addLink({ name, role }: Pick<Link, 'name' | 'role'>): Link {
    const link = { id: randomUUID(), name, role, token: newToken(), createdMs: Date.now() };
    this.update({ links: [...this.links, link] });
    return link;
  }

  revokeLink(id: string) {
    this.update({ links: this.links.filter((link) => link.id !== id) });
  }

  rotate(which: TokenName): string {
    this.update({ [FIELDS[which]]: newToken() });
    return this.#stored[FIELDS[which]];
  }

  update(changes: Partial<Stored>) {
    const stored = { ...this.#stored, ...changes };
    writeWhole(this.#file, JSON.stringify(stored), 0o600);
    this.#stored = stored;
  }
}

export const isSameToken = (given: string, expected: string) =>
  timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', expected, 'buffer'));
