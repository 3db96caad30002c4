import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { isDeepStrictEqual as isEqual } from 'node:util';
import type { ImportSummary } from '../../shared/contract/files.ts';
import type { Match } from '../../shared/match.ts';
import { type Post, asDedicated, hasLocalId, timeOf } from '../../shared/post.ts';
import type { TableMapping } from '../../shared/table-mapping.ts';
import { InputError } from '../base/errors.ts';
import { giveWay } from '../base/pacing.ts';
import { doubtAbout } from '../football/matches/doubt.ts';
import { fingerprintOf } from '../posts/fingerprint.ts';
import { type ReadOptions, readPosts } from '../posts/read-posts.ts';
import { reclaimSpace, removeInBulk } from '../storage/bulk-removal.ts';
import { ensureMatch, fillMatch } from '../storage/ensure-match.ts';
import type { Stores } from '../storage/stores.ts';
import type { Intake } from './intake.ts';
import { type Changes, place, placeByHours } from './placement.ts';

const WARNINGS_KEPT = 10;
const POSTS_A_SLICE = 250;
const POSTS_CHECKED = 20_000;

export interface ImportRequest {
  paths: string[];
  matchId?: number;
  match?: Match;
  mapping?: TableMapping;
  isChecked?: boolean;
  dedicated?: boolean;
}

/** One import or removal, under way. */
export interface Run {
  stores: Stores;
  intake: Intake;
  changes: Changes;
  signal: AbortSignal;
}

async function firstPosts(path: string, count: number, options: ReadOptions): Promise<Post[]> {
  if (statSync(path, { throwIfNoEntry: false })?.isFIFO())
    throw new InputError(`${path}: a pipe cannot be read twice.`);
  const posts: Post[] = [];
  for await (const batch of readPosts(path, options)) if (posts.push(...batch) >= count) break;
  return posts;
}

/** A sentence for each file that is mostly about another match or day than the one that it is meant for. */
export async function doubtsAbout({ matches }: Stores, request: ImportRequest, signal: AbortSignal): Promise<string[]> {
  const { paths, matchId, mapping } = request;
  const match = matchId === undefined ? request.match : matches.get(matchId).match;
  if (!match) return [];
  const kickoff =
    matchId !== undefined && matches.hasStatedKickoff(matchId)
      ? match.kickoff
      : (request.match?.kickoff ?? match.kickoff);
  const doubts: string[] = [];
  for (const path of paths) {
    const doubt = await doubtAbout(await firstPosts(path, POSTS_CHECKED, { signal, mapping }), { ...match, kickoff });
    if (doubt) doubts.push(`${basename(path)} ${doubt}.`);
  }
  return doubts;
}

/** Stores the files' posts, and fills in the summary as it goes. `onProgress` hears of the share that is stored. */
export async function storeFiles(
  run: Run,
  request: ImportRequest,
  summary: ImportSummary,
  onProgress: (file: string, share: number) => void,
) {
  const { stores, signal } = run;
  const { paths, dedicated } = request;
  if (dedicated && !request.match && request.matchId === undefined) {
    throw new InputError('Name the match that the files are dedicated to.');
  }
  // As it will be stored, so that two ways of reading a file can be compared.
  const mapping: TableMapping = JSON.parse(JSON.stringify(request.mapping ?? {}));
  // Every file must yield a post before anything changes.
  const openings: Post[] = [];
  for (const path of paths) openings.push((await firstPosts(path, 1, { signal, mapping }))[0]!);
  // Only a warning: a script may mean to import a whole day's posts, and cannot be asked to confirm.
  if (!request.isChecked) summary.warnings.push(...(await doubtsAbout(stores, request, signal)));
  const matchId = (summary.matchId = await prepareMatch(run, request, openings[0]));

  const onWarning = (message: string) => summary.warnings.length < WARNINGS_KEPT && summary.warnings.push(message);
  const onSkip = (message: string) => ++summary.skipped && onWarning(`Skipped ${message}`);
  for (const [index, path] of paths.entries()) {
    const file = { name: basename(path), fingerprint: await fingerprintOf(path), mapping };
    const earlier = stores.imports.withFingerprint(file.fingerprint);
    const outdated = earlier.filter((other) => !isEqual(other.mapping, mapping));
    const hasNewColumns = outdated.some((other) => !isEqual(other.mapping.columns, mapping.columns));
    const importInto = (target?: number) =>
      earlier.find((other) => other.matchId === target && !outdated.includes(other))?.id ??
      stores.imports.begin(file, target);

    const importId = importInto(matchId);
    summary.importIds.push(importId);
    await storeFile(run, importId, path, {
      dedicated,
      onWarning,
      onSkip,
      onProgress: (share) => onProgress(file.name, (index + share) / paths.length),
      onStored(posts, added) {
        summary.read += posts.length;
        summary.added += added;
        summary.duplicates += posts.length - added;
        if (hasNewColumns) correctPosts(run, posts);
        if (matchId && added < posts.length) dedicateStored(run, posts, matchId);
      },
    });
    // The new reading is stored before the old one goes, so that a post which is in both keeps its approval.
    for (const old of outdated) {
      if (old.matchId !== matchId) await storeFile(run, importInto(old.matchId), path, {});
      await removeImport(run, old.id);
      summary.replaced++;
    }
  }
}

async function prepareMatch({ stores, changes }: Run, { matchId, match }: ImportRequest, opening?: Post) {
  if (!match) return matchId;
  const { id, isChanged, isNew } =
    matchId === undefined
      ? ensureMatch(stores, match, opening)
      : { id: matchId, isNew: false, isChanged: fillMatch(stores, stores.matches.get(matchId), match) };
  if (isChanged) changes.noteMatch(id);
  if ((isNew || isChanged) && match.kickoff) await placeByHours(stores, id, changes);
  return id;
}

type StoreOptions = ReadOptions & { dedicated?: boolean; onStored?(posts: Post[], added: number): void };

async function storeFile(
  run: Run,
  importId: number,
  path: string,
  { dedicated, onStored, ...listeners }: StoreOptions,
) {
  const { stores, intake, changes, signal } = run;
  const { matchId, mapping } = stores.imports.get(importId);
  const destinations = matchId ? [{ id: matchId }] : stores.matches.dated();
  const deleted: string[] = [];
  // An id that is erased before its post comes keeps the post out.
  const eraseDeleted = async () => {
    for (; deleted.length > 0; await giveWay()) stores.posts.erase(deleted.splice(0, POSTS_A_SLICE));
  };
  for await (const batch of readPosts(path, {
    ...listeners,
    signal,
    mapping,
    onDelete: (id) => void deleted.push(id),
  })) {
    for (let start = 0; start < batch.length; start += POSTS_A_SLICE) {
      signal.throwIfAborted();
      const slice = batch.slice(start, start + POSTS_A_SLICE);
      const posts = withOwnIds(stores, matchId ? asDedicated(slice, dedicated) : slice.map(undedicated));
      const { added, attached } = intake.store(posts, destinations, importId);
      for (const { id, places } of attached) changes.noteMatch(id, places.length);
      if (added > 0) for (const post of posts) changes.noteLikes(post, timeOf(post));
      onStored?.(posts, added);
      await giveWay();
    }
    await eraseDeleted();
  }
  await eraseDeleted();
  stores.imports.setWhole(importId, true);
}

/** A different post that has a stored post's row number gets an id of its own, the same one each time. */
function withOwnIds({ posts: store }: Stores, posts: Post[]): Post[] {
  const texts = new Map<string, string>();
  return posts.map((post) => {
    if (!hasLocalId(post)) return post;
    const own = { ...post, id: `${post.id}-${hash('sha256', post.text).slice(0, 10)}` };
    // The post that had the number may have been removed since.
    if (store.byId(own.id)) return own;
    const text = texts.get(post.id) ?? store.byId(post.id)?.post.text ?? post.text;
    texts.set(post.id, text);
    return text === post.text ? post : own;
  });
}

/** Applies a new choice of columns to stored posts, except those that were edited or came from a live source. */
function correctPosts({ stores: { posts: store, matches }, changes }: Run, posts: Post[]) {
  for (const post of posts) {
    const stored = store.byId(post.id);
    if (stored?.version !== 1 || matches.liveIdsWith(stored.key).length > 0) continue;
    for (const version of [stored.post, post]) changes.noteLikes(version, stored.timeMs);
    store.revise(post);
  }
}

/** With no match named, a thread joins every match of its hours, and cannot be about them all. */
const undedicated = ({ dedicated: _dedicated, ...post }: Post): Post => post;

/** For a file that was first imported without its match, or without saying that it is dedicated. */
function dedicateStored({ stores: { db, posts: store }, changes }: Run, posts: Post[], matchId: number) {
  const plain = posts
    .flatMap(({ id, dedicated }) => (dedicated && store.byId(id)?.post) || [])
    .filter(({ dedicated }) => !dedicated);
  if (plain.length === 0) return;
  db.transaction(() => asDedicated(plain, true).forEach((post) => store.revise(post)));
  changes.noteMatch(matchId);
}

/** Takes back an import. It stays listed until its last post has gone, so that a removal which stops can be finished. */
export async function removeImport({ stores, changes, signal }: Run, importId: number) {
  const { imports, matches } = stores;
  const dated = matches.dated();
  imports.setWhole(importId, false);
  await removeInBulk(
    stores,
    imports.keys(importId),
    (key) => {
      imports.dropPost(importId, key);
      place(stores, key, dated, changes);
    },
    signal,
  );
  imports.delete(importId);
  await reclaimSpace(stores);
}
