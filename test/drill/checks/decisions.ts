import { CHANGED, GONE } from '../../../src/main/features/desk/rules/checks.ts';

/** The log names a desk with its address. */
export const deskOf = ({ who }) => who.replace(/ \(.*\)$/, '');

const done = (day, wanted) => day.acts.filter(({ command, outcome }) => command === wanted && outcome === 'done');

/** An approval may go only by a desk's command, or because its post changed or its author was blocked. */
function isJustified(day, line) {
  const act = day.acts.find(({ by }) => by === deskOf(line));
  if (act) return act.outcome !== 'refused';
  return [CHANGED, GONE].includes(line.detail) && day.posts.get(line.postId).changedMs !== undefined;
}

export function lostDecisions({ day, remains: { desk, log, rejected, blocked } }) {
  const listed = new Set(desk.rundown.map(({ graphic }) => graphic.post.id));
  const withdrawals = log.filter(({ action, mode }) => action === 'withdraw' && mode === 'live');
  const withdrawn = new Set(withdrawals.map(({ postId }) => postId));
  const faultsOf = (command, isLost) =>
    done(day, command)
      .filter(isLost)
      .map(({ by, postId }) => `the ${command} of ${postId} by ${by} is lost`);
  return [
    ...(desk.mode === 'live' ? [] : ['the desk is no longer live']),
    ...faultsOf('approve', ({ mode, postId }) => mode === 'live' && !listed.has(postId) && !withdrawn.has(postId)),
    ...faultsOf('reject', ({ postId }) => !rejected.has(postId) && !day.posts.get(postId).isDeleted),
    ...faultsOf('block', ({ handle }) => !blocked.includes(handle)),
    ...withdrawals
      .filter((line) => !isJustified(day, line))
      .map(({ postId, detail }) => `the approval of ${postId} was cancelled without cause (${detail})`),
  ];
}
