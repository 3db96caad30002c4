import { z } from 'zod';
import type { Role, Roles } from '../roles.ts';

/** What a change in the core is about. A query names the topics that make its last answer stale. */
export type Topic =
  'status' | 'settings' | 'matches' | 'posts' | 'moments' | 'desk' | 'sources' | 'grounds' | 'lab' | 'audience';

/** Sent between changes, so that a desk can tell a quiet core from a lost one. */
export const HEARTBEAT = 'heartbeat';
export type CoreEvent = Topic | typeof HEARTBEAT;

export interface Operation<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  /** A query changes nothing, and over HTTP also answers GET. */
  kind: 'query' | 'command';
  summary: string;
  input: Input;
  output: Output;
  topics?: Topic[];
  /** Who may call it besides a producer. With none, it is the producer's alone. */
  roles?: Roles;
  /** It names files on the core's machine, so other machines may not call it. */
  local?: boolean;
}

type Declaration<Input extends z.ZodType, Output extends z.ZodType> = Omit<Operation<Input, Output>, 'kind'>;

export const query = <Input extends z.ZodType, Output extends z.ZodType>(
  declaration: Declaration<Input, Output>,
): Operation<Input, Output> => ({ kind: 'query', ...declaration });

export const command = <Input extends z.ZodType, Output extends z.ZodType>(
  declaration: Declaration<Input, Output>,
): Operation<Input, Output> => ({ kind: 'command', ...declaration });

export const Nothing = z.object({});

/** Who is calling: the console's window, a second desk, a control surface or a script. */
export interface Caller {
  name: string;
  role: Role;
  /** The link that it came by, if it has one. */
  linkId?: string;
  /** Tells apart callers that have one name, such as two browsers on one machine. */
  session?: string;
  /** On the core's own machine. */
  local: boolean;
}

export type Handlers<Part extends Record<string, Operation>> = {
  [Name in keyof Part]: (
    input: z.output<Part[Name]['input']>,
    caller: Caller,
  ) => z.output<Part[Name]['output']> | Promise<z.output<Part[Name]['output']>>;
};
