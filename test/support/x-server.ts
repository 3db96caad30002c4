import { onTestFinished } from 'vitest';
import { startSourceServer } from './source-server.ts';

export const X_TOKEN = 'AAAA-test-bearer-token-7f3c';
export const STREAM = '/2/tweets/search/stream';
export const RULES = `${STREAM}/rules`;
export const LOOKUP = '/2/tweets';
export const RECENT = '/2/tweets/search/recent';
export const ARCHIVE = '/2/tweets/search/all';
export const USAGE = '/2/usage/tweets';
export const JOBS = '/2/compliance/jobs';
export const JOB_FILES = '/job-files';

export const problem = (status, type, detail = type) => ({
  status,
  body: { title: type, detail, type: `https://api.x.com/2/problems/${type}` },
});
export const TOO_MANY_CONNECTIONS = {
  status: 429,
  body: { title: 'ConnectionException', connection_issue: 'TooManyConnections' },
};

const tokens = (text) => ` ${(text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).join(' ')} `;

/** The rules that this server can read: terms in brackets, joined by OR, and then filters. */
function matches(rule, post) {
  const [, terms = rule, filters = ''] = rule.match(/^\((.*)\)(.*)$/) ?? [];
  if (filters.includes('-is:retweet') && post.isRepost) return false;
  if (filters.includes('lang:en') && (post.lang ?? 'en') !== 'en') return false;
  const words = tokens(post.text);
  return terms.split(' OR ').some((term) => words.includes(tokens(term)));
}

const inPostDialect = (json) =>
  json.replace(/"(note_tweet|tweets|referenced_tweets|edit_history_tweet_ids|tweet_count|retweet_count)":/g, (key) =>
    key.replace('tweet', 'post'),
  );

/** X's API v2: rules, the filtered stream, search, lookup, usage and compliance jobs. It is given posts in Touchline's shape. */
export async function startXServer({ dialect = 'tweet' } = {}) {
  const posts = new Map();
  const billed = { posts: new Set(), users: new Set(), repeats: 0 };
  const jobs = [];
  let stream;
  let ruleCount = 0;

  /** Only what was asked for is sent, and whatever is sent is billed. */
  function render(found, query, isLine = false) {
    const wants = (field) => `${query.get(`${dialect}.fields`)},${query.get('expansions')}`.includes(field);
    const data = found.map((post) => ({
      id: post.id,
      text: post.text.slice(0, 280).replaceAll('&', '&amp;'),
      edit_history_tweet_ids: post.history ?? [post.id],
      ...(wants('note_') && post.text.length > 280 && { note_tweet: { text: post.text } }),
      ...(wants('created_at') && { created_at: post.createdAt }),
      ...(wants('author_id') && { author_id: post.author.id }),
      ...(wants('referenced_') && post.quotes && { referenced_tweets: [{ type: 'quoted', id: post.quotes }] }),
      ...(wants('lang') && { lang: post.lang ?? 'en' }),
      ...(wants('public_metrics') && { public_metrics: { like_count: post.likes ?? 0, retweet_count: 0 } }),
      ...(wants('withheld') && post.withheld && { withheld: { copyright: false, country_codes: ['GB'] } }),
    }));
    const authors = query.get('expansions')?.includes('author_id') ? found.filter((post) => !post.omitAuthor) : [];
    const quoted = wants('referenced_') ? found.flatMap((post) => posts.get(post.quotes) ?? []) : [];
    const errors = quoted.flatMap(({ id, gone }) => (gone ? { ...problem(200, gone).body, resource_id: id } : []));
    const shown = quoted.filter(({ gone }) => !gone);
    const tweets = shown.map(({ id, text, author, withheld }) => ({ id, text, author_id: author.id, withheld }));
    if (wants('referenced_tweets.id.author_id')) authors.push(...shown);
    const users = authors.map(({ author }) => ({ id: author.id, name: author.name, username: author.handle }));
    for (const { id } of [...data, ...tweets]) {
      if (x.billsRepeats && billed.posts.has(id)) billed.repeats++;
      billed.posts.add(id);
    }
    for (const { id } of users) billed.users.add(id);
    const json = JSON.stringify({
      ...(data.length > 0 && { data: isLine ? data[0] : data }),
      ...(users.length > 0 && { includes: { users, ...(tweets.length > 0 && { tweets }) } }),
      ...(errors.length > 0 && { errors }),
    });
    return JSON.parse(dialect === 'post' ? inPostDialect(json) : json);
  }

  function changeRules({ add = [], delete: { ids } = { ids: [] } }) {
    x.rules = x.rules.filter(({ id }) => !ids.includes(id));
    const errors = add.flatMap(({ value }) => {
      if (x.rules.some((rule) => rule.value === value)) return problem(200, 'duplicate-rules').body;
      const isBad = value.length > 1024 || value.split('"').length % 2 === 0 || x.badRule?.test(value);
      return isBad ? problem(200, 'invalid-rules', 'The rule is not valid').body : [];
    });
    if (errors.length === 0) x.rules.push(...add.map((rule) => ({ ...rule, id: String(++ruleCount) })));
    const summary =
      errors.length > 0 ? { created: 0, not_created: add.length } : { created: add.length, not_created: 0 };
    return { body: { meta: { summary }, ...(errors.length > 0 && { errors }) } };
  }

  function search(path, query) {
    const [fromMs, toMs] = ['start_time', 'end_time'].map((name) => Date.parse(query.get(name)));
    const [size, start] = [Number(query.get('max_results')), Number(query.get('next_token') ?? 0)];
    const isTooOld = path === RECENT && fromMs < Date.now() - 7 * 86_400_000;
    if (isTooOld || !(size >= 10 && size <= 100) || query.get('query').length > 512)
      return problem(400, 'invalid-request');
    if (x.emptyPages-- > 0) return { body: { meta: { result_count: 0, next_token: String(start) } } };
    const found = [...posts.values()]
      .filter(({ createdAt }) => Date.parse(createdAt) >= fromMs && Date.parse(createdAt) < toMs)
      .filter((post) => !post.gone && matches(query.get('query'), post))
      .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
    const page = found.slice(start, start + size);
    const next = start + size < found.length && { next_token: String(start + size) };
    return { body: { ...render(page, query), meta: { result_count: page.length, ...next } } };
  }

  function lookup(query) {
    const ids = query.get('ids').split(',');
    if (ids.length > 100 || !ids.every((id) => /^\d{1,19}$/.test(id))) return problem(400, 'invalid-request');
    const goneAs = (id) => (posts.has(id) ? posts.get(id).gone : 'resource-not-found');
    const errors = ids.filter(goneAs).map((id) => ({ ...problem(200, goneAs(id)).body, resource_id: id, value: id }));
    const found = ids.filter((id) => !goneAs(id)).map((id) => posts.get(id));
    return { body: { ...render(found, query), ...(errors.length > 0 && { errors }) } };
  }

  function usage() {
    const date = `${new Date().toISOString().slice(0, 10)}T00:00:00.000Z`;
    const count = billed.posts.size + billed.repeats + x.readByOthers;
    return { body: { data: { daily_project_usage: { usage: [{ date, usage: String(count) }] } } } };
  }

  /** A job is in progress when it is first asked after, and then ends as `jobsEndAs` says. */
  function job(method, path) {
    const id = method === 'POST' ? String(jobs.push({ looks: 0 })) : path.split('/').at(-1);
    const status = method === 'POST' ? 'created' : jobs[id - 1].looks++ === 0 ? 'in_progress' : x.jobsEndAs;
    const url = `${server.url}${JOB_FILES}?job=${id}`;
    return { body: { data: { id, status, upload_url: url, download_url: url } } };
  }

  function jobFile(method, query, body) {
    const job = jobs[query.get('job') - 1];
    if (method === 'PUT') return ((job.ids = body.trim().split('\n')), { body: '' });
    const lines = job.ids.flatMap((id) => {
      const { gone, history = [id] } = posts.get(id) ?? {};
      if (gone) return { id, action: 'delete', reason: gone === 'resource-not-found' ? 'deleted' : 'protected' };
      return history.at(-1) === id ? [] : { id, action: 'rehydrate', reason: 'tweet_edited' };
    });
    return { body: lines.map((line) => `${JSON.stringify(line)}\n`).join('') };
  }

  function openStream(query, response) {
    if (x.rules.length === 0) return problem(409, 'conflict');
    if (stream) return TOO_MANY_CONNECTIONS;
    stream = { response, query };
    x.isSilent = false;
    response.on('close', () => (stream = undefined));
    response.writeHead(200, { 'Content-Type': 'application/json' }).flushHeaders();
  }

  const server = await startSourceServer(({ method, path, query, headers, body }, response) => {
    if (path === JOB_FILES) return jobFile(method, query, body);
    if (headers.authorization !== `Bearer ${X_TOKEN}`) return problem(401, 'unauthorized');
    if (path === USAGE) return usage();
    if (path.startsWith(JOBS)) return job(method, path);
    if (path === RULES)
      return method === 'POST' ? changeRules(body) : { body: x.rules.length > 0 ? { data: x.rules } : {} };
    const wrong = `${dialect === 'tweet' ? 'post' : 'tweet'}.fields`;
    if (query.has(wrong)) return problem(400, 'invalid-request', `The query parameter [${wrong}] is not known`);
    if (path === STREAM) return openStream(query, response);
    if (![LOOKUP, RECENT, ARCHIVE].includes(path)) return problem(404, 'not-found');
    const answer = path === LOOKUP ? lookup(query) : search(path, query);
    return x.losesAnswers ? undefined : answer;
  });
  const heartbeat = setInterval(() => x.isMidLine || x.write('\r\n'), 50);
  onTestFinished(() => clearInterval(heartbeat));

  const x = {
    ...server,
    rules: [],
    jobs,
    jobsEndAs: 'complete',
    /** Every read of a post is billed, and not only the day's first. */
    billsRepeats: false,
    /** Posts that the project's other programs have read today. */
    readByOthers: 0,
    /** Rules that match this are refused. */
    badRule: undefined,
    /** Searches to answer with no posts, but a token for the next page. */
    emptyPages: 0,
    /** The open stream sends nothing, heartbeats included. */
    isSilent: false,
    /** Lookups and searches are billed, and never answered. */
    losesAnswers: false,
    /** Set it while writing a line in parts. */
    isMidLine: false,
    isStreaming: () => stream !== undefined,
    billedUsd: () => billed.posts.size * 0.005 + billed.users.size * 0.01 + billed.repeats * 0.015,
    write: (data) => void (x.isSilent || stream?.response.write(data)),
    /** Makes a post known to search and lookup, without streaming it. */
    store: (post) => void posts.set(post.id, post),
    change: (id, changes) => x.store({ ...posts.get(id), ...changes }),
    remove: (id, gone = 'resource-not-found') => x.change(id, { gone }),
    lineOf(post) {
      const met = x.rules.filter(({ value }) => matches(value, post)).map(({ id, tag }) => ({ id, tag }));
      return `${JSON.stringify({ ...render([post], stream.query, true), matching_rules: met })}\r\n`;
    },
    /** Returns whether the post went down the stream. */
    publish(post) {
      x.store(post);
      const isSent = stream !== undefined && !x.isSilent && x.rules.some(({ value }) => matches(value, post));
      if (isSent) x.write(x.lineOf(post));
      return isSent;
    },
    /** Returns the new version, which has an id of its own. */
    edit(id, newId, text) {
      x.change(id, { history: [id, newId] });
      x.store({ ...posts.get(id), id: newId, text });
      return posts.get(newId);
    },
  };
  return x;
}
