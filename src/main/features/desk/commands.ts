import type { Caller } from '../../../shared/contract/operation.ts';
import type { Desk } from './desk.ts';
import type { Context } from './rules/context.ts';
import type { Act, DeskState, Outcome } from './rules/state.ts';
import { remember } from './rules/undo.ts';
import { viewOf } from './view.ts';

export type Rule<Input> = (state: DeskState, input: Input, context: Context) => Outcome;

/** Makes an operation's handler from a pure rule. */
export function commandsOf(desk: Desk) {
  /** `cause` is what the log says if the command takes a post off air or out of the rundown. */
  const decision =
    <Input>(rule: Rule<Input>, cause = '') =>
    (input: Input, caller: Caller) => {
      desk.decide(caller, cause, (state, context) => rule(state, input, context));
      return viewOf(desk);
    };

  /** A decision that its desk can undo. */
  const undoable = <Input extends object>(verb: Act['verb'], rule: Rule<Input>, cause = '') =>
    decision<Input>((state, input, context) => {
      const after = rule(state, input, context);
      return 'refused' in after ? after : remember(state, after, verb, input, context);
    }, cause);

  return { decision, undoable };
}
