import type { Hono } from 'hono';
import type { Handlers, Operation } from '../../shared/contract/operation.ts';

/** A part of the core with its own handlers, start and shutdown. */
export interface Feature<Part extends Record<string, Operation>> {
  handlers: Handlers<Part>;
  /** Read-only routes, served under `/output` to holders of the output token. */
  outputs?: Hono;
  /** Routes for the public, served under `/feed`. They check a token of their own, which commands nothing. */
  feed?: Hono;
  /** Called once the core is serving, which a one-off import never is. Connections to the outside begin here. */
  start?(): void;
  close?(): void | Promise<void>;
}
