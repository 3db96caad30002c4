import { TEMPLATE_NAMES } from '../../../../shared/air-layout.ts';
import type { Mode } from '../../../../shared/air.ts';
import type { AsRunEntry } from '../../../../shared/contract/desk.ts';
import type { DeskState } from './state.ts';

export interface Happening {
  action: AsRunEntry['action'];
  mode: Mode;
  post?: { postId: string; hash: string };
  tier?: number;
  detail?: string;
}

/** What the as-run log must say of a change. It is read off the states, so that no rule can forget to log. */
export function happenings(before: DeskState, after: DeskState, cause: string): Happening[] {
  const { mode, onAir } = after;
  const found: Happening[] = [];
  if (after.panic && after.panic !== before.panic) found.push({ action: 'panic', mode });
  if (after.hold && !before.hold) found.push({ action: 'hold', mode });
  if (before.onAir && before.onAir !== onAir)
    found.push({ action: 'off', mode: before.mode, post: before.onAir.item, detail: cause });
  if (onAir && onAir !== before.onAir) {
    const { item, tier } = onAir;
    const detail = `${TEMPLATE_NAMES[item.template]}${item.pictureId ? ' with picture' : ''}, approved by ${item.by}`;
    found.push({ action: 'take', mode, post: item, tier, detail });
  } else if ((before.hold && !after.hold) || (before.panic && !after.panic)) {
    found.push({ action: 'resume', mode });
  }
  if (mode !== before.mode) found.push({ action: 'mode', mode });

  const kept = new Set(after.rundown.map(({ id }) => id));
  for (const post of before.rundown)
    if (!kept.has(post.id)) found.push({ action: 'withdraw', mode: post.mode, post, detail: cause });
  const listed = new Set(before.rundown.map(({ id }) => id));
  for (const post of after.rundown) {
    if (post.serial > before.serial) found.push({ action: 'approve', mode, post });
    else if (!listed.has(post.id))
      found.push({ action: 'approve', mode: post.mode, post, detail: 'Restored by undo.' });
  }
  for (const [name, post] of after.marks === before.marks ? [] : after.marks) {
    if (post === before.marks.get(name) || post.decision !== 'released') continue;
    const holds = [
      ...post.waived.filter((hold) => hold !== 'risk'),
      ...(post.waivedRisks ?? []),
      ...(post.waivedMoments?.length ? ['about a moment that no longer stands'] : []),
    ];
    const reason = post.reason ? `. Reason: ${post.reason}` : '';
    found.push({ action: 'release', mode: post.mode, post, detail: `Held as ${holds.join(', ')}${reason}` });
  }
  return found;
}
