import type { z } from 'zod';
import { audienceContract } from './audience.ts';
import { crowdContract } from './crowd.ts';
import { deskContract } from './desk.ts';
import { filesContract } from './files.ts';
import { groundsContract } from './grounds.ts';
import { labContract } from './lab.ts';
import { matchesContract } from './matches.ts';
import type { CoreEvent } from './operation.ts';
import { peopleContract } from './people.ts';
import { queuesContract } from './queues.ts';
import { rankingContract } from './ranking.ts';
import { referralsContract } from './referrals.ts';
import { segmentsContract } from './segments.ts';
import { settingsContract } from './settings.ts';
import { sourcesContract } from './sources.ts';
import { upkeepContract } from './upkeep.ts';

/** Everything that the window, the command line and HTTP can ask of the core. Over HTTP a name follows `/v1/`. */
export const contract = {
  ...rankingContract,
  ...matchesContract,
  ...queuesContract,
  ...filesContract,
  ...settingsContract,
  ...deskContract,
  ...segmentsContract,
  ...crowdContract,
  ...sourcesContract,
  ...groundsContract,
  ...labContract,
  ...audienceContract,
  ...upkeepContract,
  ...peopleContract,
  ...referralsContract,
};

export type Contract = typeof contract;
export type OperationName = keyof Contract;
export type InputOf<Name extends OperationName> = z.input<Contract[Name]['input']>;
export type OutputOf<Name extends OperationName> = z.output<Contract[Name]['output']>;

export type Call = <Name extends OperationName>(name: Name, input: InputOf<Name>) => Promise<OutputOf<Name>>;

/** An error would lose its message on the way through Electron's bridge, so it travels as a value. */
export type Reply = { ok: true; output: unknown } | { ok: false; error: string };

/** What the preload script gives the window, as `window.touchline`. A browser has none, and uses HTTP. */
export interface Bridge {
  call(name: OperationName, input: unknown): Promise<Reply>;
  /** Returns a function that stops listening. */
  onChange(listener: (event: CoreEvent) => void): () => void;
  /** The path of a dropped or chosen file. */
  pathOf(file: File): string;
}
