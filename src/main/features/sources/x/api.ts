import { type Fields, fields, list, string } from '../../../posts/values.ts';
import { Fault, LostAnswer, waitUntil } from '../fault.ts';
import { type Reply, open, quote, replyOf, request } from '../request.ts';
import type { SourceContext } from '../source.ts';
import { TIMING } from '../timing.ts';

export const STREAM = '/2/tweets/search/stream';

const SHARED = 'created_at,lang,entities,attachments,public_metrics,possibly_sensitive,edit_controls,withheld';
const EXPANDED = {
  'user.fields':
    'name,username,description,profile_image_url,public_metrics,verified,verified_type,protected,created_at',
  'media.fields': 'type,url,preview_image_url,alt_text,width,height,variants',
};

/** X's guides and its OpenAPI file name the fields differently, and either may be the one that a path takes. */
const DIALECTS = {
  tweet: {
    counts: { 'tweet.fields': 'public_metrics,withheld' },
    whole: {
      'tweet.fields': `${SHARED},author_id,note_tweet,referenced_tweets`,
      expansions: 'author_id,attachments.media_keys,referenced_tweets.id,referenced_tweets.id.author_id',
      ...EXPANDED,
    },
  },
  post: {
    counts: { 'post.fields': 'public_metrics,withheld' },
    whole: {
      'post.fields': `${SHARED},note_post`,
      expansions: 'author_id,attachments.media_keys,referenced_posts,edit_history_post_ids',
      ...EXPANDED,
    },
  },
};

type Query = Record<string, string>;

/** The last part of an error's type, since the host before it varies. */
export const typeOf = (error: unknown) => string(fields(error).type)?.split('/').at(-1);

/** X's API v2: the token, the two dialects, and its errors in the editor's words. */
export class XApi {
  readonly #context: SourceContext;
  readonly #dialects = new Map<string, keyof typeof DIALECTS>();
  /** X's time when `performance.now()` was zero. */
  #originMs?: number;

  constructor(context: SourceContext) {
    this.#context = context;
  }

  /** By X's clock, once it has answered. Posts bear its times, and this machine's may be wrong, or be moved. */
  get nowMs(): number {
    return this.#originMs === undefined ? Date.now() : Math.round(this.#originMs + performance.now());
  }

  async call(path: string, query: Query, signal: AbortSignal, body?: object): Promise<Fields> {
    const init = { headers: this.#headers, signal, ...(body && { method: 'POST', body: JSON.stringify(body) }) };
    return this.#bodyOf(await request('X', this.#url(path, query), init));
  }

  /** For a path that gives posts. */
  async posts(path: string, query: Query, detail: 'whole' | 'counts', signal: AbortSignal): Promise<Fields> {
    const ask = (url: string) => request('X', url, { headers: this.#headers, signal });
    return this.#bodyOf(await this.#inEitherDialect(path, query, detail, ask));
  }

  async stream(signal: AbortSignal): Promise<ReadableStream<Uint8Array>> {
    let stream: ReadableStream<Uint8Array> | undefined;
    const reply = await this.#inEitherDialect(STREAM, {}, 'whole', async (url) => {
      const response = await open('X', url, { headers: this.#headers, signal });
      if (!response.ok || !response.body) return replyOf('X', response);
      stream = response.body;
      this.#setClock(response.headers);
      return { status: response.status, ok: true, headers: response.headers, body: {} };
    });
    if (!stream) throw this.faultOf(reply);
    return stream;
  }

  /** Uploads a text to an address that X has signed, or with none downloads from it. The token never goes there. */
  async transfer(address: unknown, signal: AbortSignal, body?: string): Promise<string> {
    const url = URL.parse(string(address) ?? '');
    if (!url || (url.protocol !== 'https:' && url.origin !== new URL(this.#context.settings.value.xUrl).origin))
      throw new Fault('http', 'X gave no secure address for a file. Trying again.');
    const response = await open('X', url.href, {
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMING.xFileMs)]),
      ...(body && { method: 'PUT', headers: { 'Content-Type': 'text/plain' }, body }),
    });
    const text = await response.text();
    if (!response.ok) throw new Fault('http', `X’s file store answered ${response.status}. Trying again.`);
    return text;
  }

  /** The first thing that X says of an error, fit to show. */
  wordsOf(error: unknown): string {
    const { details, detail, message, title, errors } = fields(error);
    const words = fields(list(errors)[0]).message ?? list(details)[0] ?? detail ?? message ?? title;
    return quote(words, this.#context.secrets.get('x'));
  }

  faultOf({ status, headers, body }: Reply): Fault {
    const words = this.wordsOf(body);
    if (body?.connection_issue === 'TooManyConnections') {
      return new Fault('rate', 'X allows one stream, and another is open with this token. Close it if this goes on.');
    }
    if (typeOf(body) === 'usage-capped' || status === 402) {
      return new Fault('blocked', "Your X account is out of credit or at X's own cap. See X's developer console.");
    }
    if (status === 401) return new Fault('blocked', 'X refused the bearer token. Enter a valid one under Sources.');
    if (status === 403) return new Fault('blocked', `Your X app has no access to this${words}. Check its plan.`);
    if (status === 409) return new Fault('http', 'X has no rules for the stream. Making them again.');
    if (status === 429) {
      return new Fault('rate', "X's rate limit was reached. Waiting.", waitUntil(headers.get('x-rate-limit-reset')));
    }
    if (status < 300) return new LostAnswer('http', 'X sent a reply that could not be read. Trying again.');
    if (status < 500)
      return new Fault('blocked', `X answered ${status}${words}. Check its address and the match's terms.`);
    return new Fault('http', `X answered ${status}${words}. Trying again.`);
  }

  async #inEitherDialect(path: string, query: Query, detail: 'whole' | 'counts', ask: (url: string) => Promise<Reply>) {
    const first = this.#dialects.get(path) ?? 'tweet';
    const reply = await ask(this.#url(path, { ...query, ...DIALECTS[first][detail] }));
    if (reply.status !== 400 || !/fields|expansions/.test(JSON.stringify(reply.body ?? ''))) return reply;
    const other = first === 'tweet' ? 'post' : 'tweet';
    const second = await ask(this.#url(path, { ...query, ...DIALECTS[other][detail] }));
    if (second.status !== 400) this.#dialects.set(path, other);
    return second;
  }

  #bodyOf(reply: Reply): Fields {
    if (!reply.ok || !reply.body) throw this.faultOf(reply);
    this.#setClock(reply.headers);
    return reply.body;
  }

  /** The header has whole seconds. The end of its second is taken, so that no gap is thought to end early. */
  #setClock(headers: Headers) {
    const sentMs = Date.parse(headers.get('Date') ?? '');
    if (sentMs) this.#originMs = sentMs + 1000 - performance.now();
  }

  #url(path: string, query: Query) {
    return `${this.#context.settings.value.xUrl}${path}?${new URLSearchParams(query)}`;
  }

  get #headers() {
    return { Authorization: `Bearer ${this.#context.secrets.get('x')}`, 'Content-Type': 'application/json' };
  }
}
