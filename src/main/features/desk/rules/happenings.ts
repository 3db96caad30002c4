import { hash } from 'node:crypto';
import { TEMPLATE_NAMES } from '../../../../shared/air-layout.ts';
import type { Mode } from '../../../../shared/air.ts';
import type { AsRunEntry } from '../../../../shared/contract/as-run.ts';
import { type Approval, type CrowdItem, type DeskState, isCrowd, segmentName, segmentOf } from './state.ts';

export interface Happening {
  action: AsRunEntry['action'];
  mode: Mode;
  post?: { postId: string; hash: string };
  tier?: number;
  detail?: string;
}

const preparedFor = (desk: DeskState, item: Approval) =>
  item.prepared && `For ${segmentName(desk, segmentOf(item))}, at ${item.prepared.score}.`;

function segmentHappenings(before: DeskState, after: DeskState): Happening[] {
  const { mode } = after;
  const found: Happening[] = [];
  const say = (detail: string, post?: Approval) => found.push({ action: 'segment', mode, post, detail });
  for (const [id, { name }] of after.segments) {
    const earlier = before.segments.get(id)?.name;
    if (earlier !== name) say(earlier ? `Renamed “${earlier}” to “${name}”.` : `Added “${name}”.`);
  }
  for (const [id, { name }] of before.segments) if (!after.segments.has(id)) say(`Removed “${name}”.`);
  if (after.current[mode] !== before.current[mode]) say(`${segmentName(after, after.current[mode])} is current.`);
  const earlier = new Map(before.rundown.map((item) => [item.id, segmentOf(item)]));
  for (const item of after.rundown)
    if ((earlier.get(item.id) ?? segmentOf(item)) !== segmentOf(item))
      say(`Sent to ${segmentName(after, segmentOf(item))}.`, item);
  return found;
}

function carouselHappenings(before: DeskState, after: DeskState): Happening[] {
  const { mode } = after;
  const [was, is] = [before.preview?.carousel, after.preview?.carousel];
  if (was === is) return [];
  if (!is) return was === after.onAir?.carousel ? [] : [{ action: 'carousel', mode, detail: 'Left the preview.' }];
  return is.slides.map(({ itemId, seconds }, at) => ({
    action: 'carousel',
    mode,
    post: after.rundown.find(({ id }) => id === itemId),
    detail: `Previewed as ${at + 1} of ${is.slides.length}, for ${seconds} s${is.loop ? ', in a loop' : ''}.`,
  }));
}

function watchHappenings({ watchList: before }: DeskState, { watchList: after, mode }: DeskState): Happening[] {
  if (before === after) return [];
  const added = [...after].filter(([key, account]) => account !== before.get(key));
  const removed = [...before].filter(([key]) => !after.has(key));
  return [
    ...added.map(([, { handle, kind }]) => `Added ${handle}, as a ${kind}.`),
    ...removed.map(([, { handle }]) => `Removed ${handle}.`),
  ].map((detail) => ({ action: 'watch', mode, detail }));
}

/** A graphic of the crowd quotes no post, so the log can keep its words. */
function ofCrowd({ graphic: { post, crowd } }: CrowdItem, note: string) {
  return {
    post: { postId: '', hash: hash('sha256', JSON.stringify(crowd)) },
    detail: `“${post.name}” ${post.text} ${note}`,
  };
}

/** What the as-run log must say of a change. It is read off the states, so that no rule can forget to log. */
export function happenings(before: DeskState, after: DeskState, cause: string): Happening[] {
  const { mode, onAir } = after;
  const found: Happening[] = [];
  if (after.panic && after.panic !== before.panic) found.push({ action: 'panic', mode });
  if (after.hold && !before.hold) found.push({ action: 'hold', mode });
  // An open poll's figures move within one take.
  const isSameTake = onAir?.serial === before.onAir?.serial;
  const [left, item] = isSameTake ? [] : [before.onAir?.item, onAir?.item];
  if (left)
    found.push({
      action: 'off',
      mode: before.mode,
      ...(isCrowd(left) ? ofCrowd(left, cause) : { post: left, detail: cause }),
    });
  if (isCrowd(item)) {
    found.push({ action: 'take', mode, ...ofCrowd(item, `Previewed by ${item.by}.`) });
  } else if (onAir && item) {
    const { tier, carousel } = onAir;
    const place = carousel?.slides.findIndex(({ itemId }) => itemId === item.id) ?? 0;
    const slide = carousel ? `, ${place + 1} of ${carousel.slides.length} in a carousel taken by ${onAir.by}` : '';
    const detail = `${TEMPLATE_NAMES[item.template]}${item.pictureId ? ' with picture' : ''}, approved by ${item.by}${slide}`;
    found.push({ action: 'take', mode, post: item, tier, detail });
  } else if ((before.hold && !after.hold) || (before.panic && !after.panic)) {
    found.push({ action: 'resume', mode });
  }
  if (mode !== before.mode) found.push({ action: 'mode', mode });
  found.push(
    ...segmentHappenings(before, after),
    ...carouselHappenings(before, after),
    ...watchHappenings(before, after),
  );

  const kept = new Set(after.rundown.map(({ id }) => id));
  for (const post of before.rundown)
    if (!kept.has(post.id)) found.push({ action: 'withdraw', mode: post.mode, post, detail: cause });
  const listed = new Set(before.rundown.map(({ id }) => id));
  for (const post of after.rundown) {
    if (post.serial > before.serial) found.push({ action: 'approve', mode, post, detail: preparedFor(after, post) });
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
