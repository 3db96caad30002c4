import { Access } from '../storage/access.ts';
import { openStores } from '../storage/stores.ts';
import { Importer } from './importer.ts';
import { BACKLOG, Intake } from './intake.ts';
import { OpenMatches } from './queues/open-matches.ts';
import { type QueueInputs, Queues } from './queues/queues.ts';
import { Engine } from './scoring/engine.ts';
import { FastLane } from './scoring/fast-lane.ts';
import { FullLane } from './scoring/full-lane.ts';
import { Levels } from './scoring/levels.ts';
import { keepScoresCurrent } from './scoring/rescoring.ts';

/** The system's store for secrets. Only the shell can reach one. */
export interface Keychain {
  encrypt(text: string): Buffer;
  decrypt(data: Buffer): string;
}

/** The way of a post from intake to queue, over one data folder. Every feature builds on these. */
export function startServices(home: string, queueInputs: QueueInputs, keychain?: Keychain) {
  const stores = openStores(home);
  const engine = new Engine(stores);
  const fastLane = new FastLane(stores, engine);
  keepScoresCurrent(stores, engine);
  const intake = new Intake(stores, fastLane);
  const open = new OpenMatches(stores);
  const fullLane = new FullLane(stores, engine, async (count) =>
    intake.backlog > BACKLOG.caughtUp || fastLane.relief.isBusy ? [] : open.idleKeys(count),
  );
  const levels = new Levels(stores);
  return {
    ...stores,
    keychain,
    levels,
    access: new Access(home),
    engine,
    fastLane,
    fullLane,
    intake,
    importer: new Importer(stores, intake, fastLane),
    open,
    queues: new Queues({ stores, open, fullLane, levels, ...queueInputs }),
  };
}

export type Services = ReturnType<typeof startServices>;
