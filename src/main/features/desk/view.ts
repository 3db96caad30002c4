import { hash } from 'node:crypto';
import { unbundledCharacters } from '../../../shared/air-fit.ts';
import type { AirPost, Look } from '../../../shared/air.ts';
import type { AirSettings, DeskView, Preview, RundownItem, Tally } from '../../../shared/contract/desk.ts';
import type { Desk } from './desk.ts';
import { isStale, outputObstacle, releaseOf, takeObstacle } from './rules/checks.ts';
import { type Facts, graphicOf } from './rules/context.ts';
import { noPreview } from './rules/running-order.ts';
import { segmentsOf } from './rules/segments.ts';
import {
  type Approval,
  type Carousel,
  type CrowdItem,
  type Item,
  type Stamp,
  approvalsOf,
  cuedItem,
  isCrowd,
  isCurrent,
  rundownOf,
  segmentOf,
} from './rules/state.ts';

const UNCONFIRMED = 'It was prepared earlier, and its network has not yet confirmed that it still stands.';

const looks = new WeakMap<AirSettings, Look>();
const idOf = (logo: string) => (logo ? hash('sha256', logo).slice(0, 12) : undefined);

export function lookOf(settings: AirSettings): Look {
  const { strap, accent, panel, logo, sponsor, sponsorLogo } = settings;
  if (!looks.has(settings))
    looks.set(settings, { strap, accent, panel, sponsor, logoId: idOf(logo), sponsorLogoId: idOf(sponsorLogo) });
  return looks.get(settings)!;
}

const shown = ({ by, atMs }: Stamp) => ({ by, atMs });

function riskWarning(checked: Facts['checked']): string[] {
  if (!checked?.flags.length) return [];
  const words = checked.riskWords?.map((word) => `“${word}”`).join(', ');
  return [`Risk: ${checked.flags.map(({ label }) => label).join(', ')}${words ? ` (${words})` : ''}.`];
}

function fontWarning(post: AirPost): string[] {
  const unbundled = unbundledCharacters(post).slice(0, 8).join(' ');
  return unbundled ? [`No bundled font has ${unbundled}. The playout machine may draw boxes.`] : [];
}

/** The desk as every console and control surface sees it. */
export function viewOf(desk: Desk): DeskView {
  const { state, notices } = desk;
  const { mode, hold, panic, onAir, cut } = state;
  const context = desk.context();

  const listed = (item: Approval): RundownItem => ({
    id: item.id,
    segmentId: segmentOf(item),
    matchId: item.matchId,
    match: desk.matchNames.titleOf(item.matchId),
    version: item.version,
    graphic: graphicOf(item, context.factsOf(item)),
    approved: shown(item),
    airedMs: item.airedMs,
    obstacle: takeObstacle(state, item, context),
    stale: isStale(item, context),
    unconfirmed: desk.sourceChecks.isUnconfirmed(item),
  });

  const standing = (carousel?: Carousel) =>
    carousel && {
      slides: carousel.slides.flatMap(({ itemId, seconds }) =>
        state.rundown.some(({ id }) => id === itemId) ? { itemId, seconds } : [],
      ),
      loop: carousel.loop,
    };

  function inPreview(item: Approval): Preview {
    const facts = context.factsOf(item);
    const { mediaIds = [], failures = [] } = facts?.pictures ?? {};
    const { quoted } = item.post;
    const airedMs = state.aired[mode].get(item.postId) ?? item.airedMs;
    const warnings = [
      ...riskWarning(facts?.checked),
      ...(desk.sourceChecks.isUnconfirmed(item) ? [UNCONFIRMED] : []),
      ...(airedMs === undefined ? [] : [`It has aired before, at ${new Date(airedMs).toLocaleTimeString('en-GB')}.`]),
      ...(releaseOf(state, item).waivedMoments.length > 0 ? ['It may be about a moment that no longer stands.'] : []),
      ...(quoted && !quoted.name && !quoted.handle ? ['The author of the post that it quotes is not known.'] : []),
      ...fontWarning(item.post),
      ...failures,
    ];
    const { serial, carousel } = state.preview!;
    return { ...listed(item), cue: serial, carousel: standing(carousel), pictureIds: mediaIds, warnings };
  }

  const crowdInPreview = (item: CrowdItem): Preview => ({
    id: item.id,
    segmentId: state.current[mode],
    matchId: item.matchId,
    match: desk.matchNames.titleOf(item.matchId),
    version: item.version,
    graphic: item.graphic,
    approved: shown(item),
    obstacle: takeObstacle(state, item, context),
    stale: false,
    unconfirmed: false,
    cue: state.preview!.serial,
    pictureIds: [],
    warnings: [...item.warnings, ...fontWarning(item.graphic.post)],
  });

  const item = cuedItem(state);
  return {
    mode,
    hold: hold && shown(hold),
    panic: panic && shown(panic),
    rundown: rundownOf(state).map(listed),
    segments: segmentsOf(state).map(({ id, name }) => ({ id, name })),
    currentSegmentId: state.current[mode],
    otherItems: approvalsOf(state).flatMap((other) => (isCurrent(state, other) ? [] : listed(other))),
    preview: isCrowd(item) ? crowdInPreview(item) : item && inPreview(item),
    noPreview: item ? undefined : noPreview(state),
    onAir: onAir && {
      ...shown(onAir),
      itemId: onAir.item.id,
      take: onAir.serial,
      graphic: onAir.graphic,
      carousel: standing(onAir.carousel),
    },
    cut,
    look: lookOf(context.settings),
    notices,
    nowMs: context.nowMs,
  };
}

/** Mixers and viewers' apps show these directly, so it has only what could be taken, and empties in a panic or a hold. */
export function showable(desk: Desk) {
  const { state } = desk;
  if (state.mode !== 'live' || state.panic || state.hold) return [];
  const context = desk.context();
  const fit = rundownOf(state).filter((item) => !outputObstacle(state, item, context));
  // These reach viewers without a take, so they carry only an avatar that an editor has seen in preview.
  return fit.map((item) => ({
    matchId: item.matchId,
    graphic: { ...graphicOf(item, context.factsOf(item)), avatarId: item.seenAvatarId },
  }));
}

export function tallyOf(desk: Desk): Tally {
  const { state } = desk;
  const item = cuedItem(state);
  const fault = item && takeObstacle(state, item, desk.context());
  const label = (each: Item) =>
    isCrowd(each) ? each.graphic.post.name : each.post.handle || each.post.name || each.post.id;
  const lit = { 'on-air': state.onAir, held: state.hold, panic: state.panic, ready: item && !fault };
  return {
    mode: state.mode,
    state: (['on-air', 'held', 'panic', 'ready'] as const).find((name) => lit[name]) ?? 'idle',
    onAir: state.onAir ? label(state.onAir.item) : '',
    preview: item ? (state.preview?.carousel ? 'Carousel' : label(item)) : '',
    obstacle: fault ?? '',
    waiting: rundownOf(state).filter(({ airedMs }) => airedMs === undefined).length,
  };
}
