import { type Call, type Contract, type OperationName, contract } from '../../shared/contract/index.ts';
import type { Caller, Handlers, Operation } from '../../shared/contract/operation.ts';
import { InputError, NotFoundError, RefusedError } from '../base/errors.ts';
import { parseInput } from '../base/parse-input.ts';
import { createAudience } from '../features/audience/feature.ts';
import { fileHandlers } from '../features/files/handlers.ts';
import { createGrounds } from '../features/grounds/feature.ts';
import { createLab } from '../features/lab/feature.ts';
import { matchHandlers } from '../features/matches/handlers.ts';
import { peopleHandlers } from '../features/people/handlers.ts';
import { requireRole } from '../features/people/require-role.ts';
import { queueHandlers } from '../features/queues/handlers.ts';
import { rankingHandlers } from '../features/ranking/handlers.ts';
import { settingsHandlers } from '../features/settings/handlers.ts';
import { createSources } from '../features/sources/feature.ts';
import { createUpkeep } from '../features/upkeep/feature.ts';
import type { QueueInputs } from '../live/queues/queues.ts';
import { type Keychain, type Services, startServices } from '../live/services.ts';
import { inPlainWords } from '../storage/damage.ts';
import { createDesk } from './desk.ts';

/** The app's own window, and code in the core's process. */
export const CONSOLE: Caller = { name: 'Console', role: 'producer', local: true };

/** Everything that Touchline does with one data folder, behind the contract. The caller holds the folder's lock. */
export class Core {
  readonly services: Services;
  readonly features;
  readonly #handlers: Handlers<Contract>;

  constructor(home: string, keychain?: Keychain) {
    // The desk and the audience are built on the queues, which ask them nothing until a queue is read.
    const queueInputs: QueueInputs = {
      rulingsIn: (matchId) => desk.rulingsIn(matchId),
      topicOf: (matchId) => audience.topicOf(matchId),
    };
    const services = (this.services = startServices(home, queueInputs, keychain));
    const desk = createDesk(services);
    const sources = createSources(services);
    const grounds = createGrounds(services, this.call, () => sources.player.state);
    const lab = createLab(services, this.call);
    const audience = createAudience(services, this.call);
    const upkeep = createUpkeep(services, this.call, desk.decisionsOn);
    this.features = [desk, sources, grounds, lab, audience, upkeep];
    this.#handlers = {
      ...rankingHandlers(services),
      ...matchHandlers(services),
      ...queueHandlers(services),
      ...fileHandlers(services),
      ...settingsHandlers(services),
      ...peopleHandlers(services, this.call),
      ...desk.handlers,
      ...sources.handlers,
      ...grounds.handlers,
      ...lab.handlers,
      ...audience.handlers,
      ...upkeep.handlers,
    };
  }

  /** For a name and an input from outside, which may be anything. */
  async handle(name: string, input: unknown, caller: Caller): Promise<unknown> {
    if (!Object.hasOwn(contract, name)) throw new NotFoundError(`There is no operation "${name}".`);
    const operation: Operation = contract[name as OperationName];
    requireRole(caller, operation.roles);
    if (operation.local && !caller.local)
      throw new RefusedError('Files can be used only on the machine that runs Touchline.');
    const handler = this.#handlers[name as OperationName] as (input: unknown, caller: Caller) => unknown;
    try {
      return await handler(parseInput(operation.input, input ?? {}), caller);
    } catch (error) {
      if (!(error instanceof InputError)) this.services.events.emit('fault', name, error);
      throw inPlainWords(error);
    }
  }

  /** The typed way in, for code in the core's own process. */
  readonly call: Call = ((name, input) => this.handle(name, input, CONSOLE)) as Call;

  async close() {
    const { background, engine, db } = this.services;
    for (const feature of this.features) await feature.close?.();
    background.stop();
    engine.close();
    db.close();
  }
}
