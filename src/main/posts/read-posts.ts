import { setImmediate } from 'node:timers/promises';
import type { Post } from '../../shared/post.ts';
import type { TableMapping } from '../../shared/table-mapping.ts';
import { InputError } from '../base/errors.ts';
import { chatLogPosts, isChatLog } from './chat-log.ts';
import { createOpener, type Opener, type SizedMember } from './containers/members.ts';
import { openText } from './containers/open-text.ts';
import { xArchive } from './containers/x-archive.ts';
import { FileError, fileReport, type Listeners } from './file-report.ts';
import { isJson, jsonPosts } from './json/read-json.ts';
import type { ReadContext } from './read-context.ts';
import { type Removals, obeyingBans } from './removals.ts';
import type { Table } from './tables/table.ts';
import { zoneRule } from './times.ts';

export interface ReadOptions extends Listeners {
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?(share: number): void;
  mapping?: TableMapping;
  /** Called with the id of each post that a saved stream deletes, perhaps before that post is given. */
  onDelete?(id: string): void;
}

type Batches = AsyncGenerator<Post[]>;
type Job = ReadOptions & { opener: Opener };

const BATCH_SIZE = 500;
const NEVER_POSTS = /\.(?:jpe?g|png|gif|webp|svg|ico|mp[34]|mov|pdf|html?|css|md|py|ipynb|r|woff2?|ttf)$/i;

/** What a file holds, going by its content: a chat's log, JSON, tables, or other files. */
export async function openFile(member: SizedMember, opener: Opener, reading: ReadContext) {
  const file = await openText(member, reading);
  if (file !== 'zip') {
    if (isChatLog(file.head)) return { log: file };
    if (isJson(file.head)) return { json: file };
    if (/^\s*<[!?a-z]/i.test(file.head)) throw new InputError('this is a web page or XML, not a file of posts');
    return { tables: [(await import('./tables/csv-table.ts')).csvTable(file)] };
  }
  const members = await opener.zip(member);
  if (members.some(({ inside }) => inside === 'META-INF/manifest.xml')) {
    throw new InputError('this is an OpenDocument file: save it as .xlsx or CSV');
  }
  if (!members.some(({ inside }) => inside === 'xl/workbook.xml')) return { members };
  return { tables: await (await import('./tables/workbook.ts')).workbookTables(member.path!, members) };
}

/** Reads each part in turn. One that cannot be read is a warning, unless none can. */
async function* eachOf<T>(parts: T[], read: (part: T) => Batches, onFailure: (message: string) => void): Batches {
  const failures: InputError[] = [];
  let hasPosts = false;
  for (const part of parts) {
    try {
      for await (const posts of read(part)) {
        hasPosts ||= posts.length > 0;
        yield posts;
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(error);
    }
  }
  if (!hasPosts && failures[0]) throw failures[0];
  for (const { message } of failures) onFailure(message);
}

async function* memberPosts(members: SizedMember[], job: Job, reading: ReadContext): Batches {
  const archive = await xArchive(members, reading);
  const parts = archive?.parts ?? members.filter(({ inside }) => !NEVER_POSTS.test(inside));
  const totalBytes = parts.reduce((sum, { size }) => sum + size, 0);
  let doneBytes = 0;
  async function* read(part: SizedMember) {
    const from = doneBytes;
    doneBytes += part.size;
    const onProgress = (share: number) => job.onProgress?.((from + share * part.size) / totalBytes);
    for await (const posts of filePosts(part, { ...job, onProgress }))
      yield archive ? posts.map(archive.complete) : posts;
  }
  yield* eachOf(parts, read, (message) => job.onWarning?.(`left out ${message}`));
}

async function* contentPosts(source: SizedMember | SizedMember[], job: Job, reading: ReadContext): Batches {
  if (Array.isArray(source)) return yield* memberPosts(source, job, reading);
  const { log, json, tables, members } = await openFile(source, job.opener, reading);
  if (members) return yield* memberPosts(members, job, reading);
  const sheetPosts = async function* (table: Table) {
    yield* (await import('./tables/read-table.ts')).tablePosts(table, reading);
  };
  const { timeZone } = job.mapping ?? {};
  const fromZone = !tables && timeZone ? await zoneRule(timeZone) : undefined;
  const textPosts = (removals: Removals) => {
    const context = { ...reading, ...removals, fromZone };
    return json ? jsonPosts(json.head, json.text, context) : chatLogPosts(log!.text, context);
  };
  const batches = tables
    ? eachOf(tables, sheetPosts, (message) => reading.warn(`left out ${message}`))
    : obeyingBans(textPosts, job.onDelete);
  for await (const posts of batches) {
    if (source.size > 0) job.onProgress?.(Math.min(1, source.bytesRead / source.size));
    yield posts;
  }
}

async function* filePosts(source: SizedMember | SizedMember[], job: Job, name = (source as SizedMember).name): Batches {
  const report = fileReport(name, job, job.mapping);
  try {
    for await (const posts of contentPosts(source, job, report.reading)) {
      report.count(posts.length);
      yield posts;
    }
    report.finish();
  } catch (error) {
    throw FileError.from(name, error);
  }
}

/**
 * Streams the posts of a file, a zip or a folder in batches, duplicates kept. Damaged records go to `onSkip`.
 * Throws a one-line InputError if there is no post.
 */
export async function* readPosts(path: string, options: ReadOptions = {}): AsyncGenerator<Post[]> {
  const opener = createOpener();
  try {
    const source = await opener.at(path).catch((error) => Promise.reject(FileError.from(path, error)));
    let batch: Post[] = [];
    for await (const posts of filePosts(source, { ...options, opener }, path)) {
      // Unpacked chunks come many at once, and the core must stay responsive between them.
      await setImmediate();
      options.signal?.throwIfAborted();
      for (const post of posts) {
        if (batch.push(post) < BATCH_SIZE) continue;
        yield batch;
        batch = [];
        options.signal?.throwIfAborted();
      }
    }
    if (batch.length > 0) yield batch;
    options.onProgress?.(1);
  } finally {
    opener.close();
  }
}

export async function readAllPosts(paths: string[], options: ReadOptions = {}): Promise<Post[]> {
  const posts: Post[] = [];
  for (const [index, path] of paths.entries()) {
    const onProgress = (share: number) => options.onProgress?.((index + share) / paths.length);
    for await (const batch of readPosts(path, { ...options, onProgress })) posts.push(...batch);
  }
  return posts;
}
