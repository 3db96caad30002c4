import { type Query, QueryClient } from '@tanstack/react-query';
import { HEARTBEAT_MS } from '../../shared/air-layout.ts';
import { contract, type OperationName } from '../../shared/contract/index.ts';
import { HEARTBEAT, type Topic } from '../../shared/contract/operation.ts';
import { createStore } from '../ui/store.ts';
import { listen } from './connection.ts';

/** Every query key starts with an operation's name. The core says when an answer is stale, so nothing polls. */
export const queryClient = new QueryClient({
  defaultOptions: {
    // The core is on this machine or its network, whether or not there is an internet connection.
    queries: { staleTime: Infinity, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** False from the third missed heartbeat, until the core has said afresh what is on air. */
export const coreReachable = createStore(true);

const cache = queryClient.getQueryCache();
const staleInFlight = new WeakSet<Query>();

/** One request at a time for each query: any number of changes during it cost one more. */
async function refresh(query: Query) {
  if (query.state.fetchStatus === 'fetching') staleInFlight.add(query);
  else await queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true });
}

const queriesOn = (topic: Topic) =>
  cache.getAll().filter(({ queryKey }) => contract[queryKey[0] as OperationName].topics?.includes(topic));

export function refreshTopic(topic: Topic) {
  for (const query of queriesOn(topic)) void refresh(query);
}

/** The editor is watching the queues, so the other queries do not compete with them for the core. */
export async function refreshQueuesFirst(topic: Topic) {
  const { queues = [], rest = [] } = Object.groupBy(queriesOn(topic), ({ queryKey }) =>
    queryKey[0] === 'queue' ? 'queues' : 'rest',
  );
  await Promise.all(queues.map(refresh));
  await Promise.all(rest.map(refresh));
}

/** Posts arrive in floods, and each round of queries takes the core's time from storing and scoring them. */
const POSTS_EVERY_MS = 250;
let postsDueAtMs = 0;

/** Topics that this desk is changing, and will refresh itself once the core has answered. */
export const changingTopics = new Set<Topic>();

function onChange(topic: Topic) {
  if (changingTopics.has(topic)) return;
  if (topic !== 'posts') return refreshTopic(topic);
  const nowMs = performance.now();
  if (postsDueAtMs > nowMs) return;
  postsDueAtMs = Math.max(nowMs, postsDueAtMs + POSTS_EVERY_MS);
  setTimeout(refreshTopic, postsDueAtMs - nowMs, topic);
}

/** A page that is still loading is slow to open its stream. */
const FIRST_CONTACT_MS = 5000;
let isHeard = false;

function onLost() {
  isHeard = false;
  coreReachable.set(false);
}

async function catchUp() {
  isHeard = true;
  // This replaces a request that was lost with the network, where `refresh` would wait for it.
  const desk = queryClient.refetchQueries({ queryKey: ['desk'] });
  for (const query of cache.getAll()) void refresh(query);
  await desk;
  coreReachable.set(isHeard);
}

export function followChanges() {
  cache.subscribe(({ query }) => {
    if (query.state.fetchStatus === 'idle' && staleInFlight.delete(query)) queueMicrotask(() => void refresh(query));
  });
  let silence = setTimeout(onLost, FIRST_CONTACT_MS);
  listen((event) => {
    clearTimeout(silence);
    silence = setTimeout(onLost, 3 * HEARTBEAT_MS);
    if (!isHeard) void catchUp();
    if (event !== HEARTBEAT) onChange(event);
  }, onLost);
}
