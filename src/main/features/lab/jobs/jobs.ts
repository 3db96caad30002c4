import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { EngagementComparison, Job, JobRequest, Stops } from '../../../../shared/lab-training.ts';
import { InputError, RefusedError, messageOf } from '../../../base/errors.ts';
import { userPath } from '../../../base/paths.ts';
import { WorkProcess } from '../../../base/work-process.ts';
import type { Services } from '../../../live/services.ts';
import { StoredValue } from '../../../storage/stored-value.ts';
import type { Work } from '../work.ts';
import type { Moderated } from './moderators.ts';
import type { JobOrder, JobResult } from './run-job.ts';

/** What jobs have found, beyond the models themselves. It holds no post's words. */
interface Findings {
  engagement: EngagementComparison | null;
  /** By the name of the model. */
  stops: Record<string, Stops[]>;
}

type Request = JobRequest & Pick<JobOrder, 'paths'>;

/** A live match can lose posts faster than a job can finish. */
const MOST_RESTARTS = 3;

/** Runs one training or comparison at a time, in a process and a folder that both go when it ends. */
export class Jobs {
  latest?: Job;
  /** It has posts' words, so it is kept in memory alone. */
  moderated?: Moderated;
  readonly #services: Services;
  readonly #scratch: string;
  readonly #findings: StoredValue<Findings>;
  #running?: Promise<void>;
  #process?: WorkProcess<Work>;
  #stoppedFor?: 'cancel' | 'erasure';

  constructor(services: Services) {
    this.#services = services;
    this.#findings = new StoredValue<Findings>(services.db, 'lab', { engagement: null, stops: {} });
    this.#scratch = join(services.home, 'lab-scratch');
    // A crash leaves copies of posts here.
    rmSync(this.#scratch, { recursive: true, force: true });
    services.events.on('erased', (ids) => {
      this.#drop((postId) => ids.includes(postId));
      void this.#stopIfCopied(ids);
    });
  }

  get findings() {
    return this.#findings.value;
  }

  stopsOf(name: string): Stops[] {
    return Object.hasOwn(this.findings.stops, name) ? this.findings.stops[name]! : [];
  }

  start(request: JobRequest, givenPaths: string[]): Job {
    const { matches, events } = this.#services;
    if (this.#running) throw new RefusedError('A job is running already. Wait for it, or cancel it.');
    const paths = givenPaths.map(userPath);
    if (request.matchIds.length + paths.length === 0 && !request.labels) {
      throw new InputError('Choose some matches, files or labels to learn from.');
    }
    for (const id of request.matchIds) matches.get(id);
    const missing = paths.find((path) => !existsSync(path));
    if (missing) throw new InputError(`${missing}: no such file or folder`);

    const job: Job = { kind: request.kind, state: 'running', message: 'Starting', models: [], notes: [] };
    this.latest = job;
    this.#running = this.#run(job, { ...request, paths });
    events.notify('lab');
    return job;
  }

  async cancel() {
    this.#stoppedFor = 'cancel';
    await this.#process?.stop();
    await this.#running;
  }

  /** An erased post's words must not stay in a job's files or memory, so the job starts again without it. */
  async #stopIfCopied(postIds: string[]) {
    const process = this.#process;
    // If the process has ended, there is nothing to do: its folder is about to be removed.
    if (!process?.isUsable || !(await process.call('hasCopied', postIds).catch(() => false))) return;
    if (process !== this.#process) return;
    this.#stoppedFor ??= 'erasure';
    await process.stop();
  }

  async #run(job: Job, request: Request) {
    let ending: Partial<Job> | undefined;
    let restarts = 0;
    while (!(ending = await this.#attempt(job, request)) && restarts++ < MOST_RESTARTS) {
      job.notes = ['It started again, as a post that it had copied was deleted.'];
    }
    const message = 'Its posts keep being deleted, and each time it must start again. Try once the match is over.';
    Object.assign(job, ending ?? { state: 'failed', message }, { share: undefined });
    this.#running = undefined;
    this.#services.events.notify('lab');
  }

  /** Returns how the job ended, or nothing if it must start again. */
  async #attempt(job: Job, request: Request): Promise<Partial<Job> | undefined> {
    const { home, settings, events } = this.#services;
    const { thresholds, terms, encoderFolder } = settings.value;
    const process = (this.#process = new WorkProcess<Work>('lab-worker', {
      env: {
        TOUCHLINE_HOME: home,
        ...(encoderFolder && { TOUCHLINE_ENCODER: userPath(encoderFolder) }),
      },
    }));
    this.#stoppedFor = undefined;
    const order: JobOrder = { ...request, home, folder: join(this.#scratch, randomUUID()), thresholds, terms };
    // Strip the job's folder from paths in messages, since it is removed before the user reads them.
    const plain = (message: string) => message.replaceAll(join(order.folder, 'data', sep), '');
    let ending: Partial<Job>;
    try {
      const result = await process.call('job', order, (message, share) =>
        Object.assign(job, { message: plain(message), share }),
      );
      this.#keep(result);
      ending = {
        state: 'done',
        message: 'Finished',
        models: result.models ?? [],
        notes: [...job.notes, ...result.notes],
      };
    } catch (error) {
      ending = { state: 'failed', message: plain(messageOf(error)) };
    }
    await process.stop();
    await rm(this.#scratch, { recursive: true, force: true, maxRetries: 5 }).catch((error: unknown) =>
      events.emit('fault', 'Removing a job’s files', error),
    );
    if (ending.state === 'done' || !this.#stoppedFor) return ending;
    return this.#stoppedFor === 'cancel' ? { state: 'cancelled', message: 'Cancelled' } : undefined;
  }

  #keep({ engagement, stops, moderated }: JobResult) {
    this.#findings.update({ engagement, stops: { ...this.findings.stops, ...stops } });
    this.moderated = moderated ?? this.moderated;
    this.#drop((postId) => !this.#services.posts.byId(postId));
  }

  #drop(isErased: (postId: string) => boolean) {
    if (this.moderated) this.moderated.rows = this.moderated.rows.filter(({ postId }) => !postId || !isErased(postId));
  }
}
