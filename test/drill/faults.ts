import { setTimeout } from 'node:timers/promises';
import { shuffled } from '../../src/main/base/random.ts';
import { MINUTE_MS } from '../../src/shared/durations.ts';
import { orNothing } from './day.ts';

/** Past the age at which an approval goes stale, and past any slack in a source's times. */
const CLOCK_STEPS_MS = [2 * MINUTE_MS, 20 * MINUTE_MS, 120 * MINUTE_MS];

/** Groups of faults. Each begins one and returns the way to end it. One from each group can be under way at once. */
function faultGroups(day, core, crowd, { caspar, overlay }, random) {
  const { x, bluesky, matchData } = crowd.servers;
  const trouble = (source, begin, end) => () => {
    day.troubled.add(source);
    begin();
    return () => Promise.resolve(end()).then(() => day.troubled.delete(source));
  };
  const moveClock = (sign) => async () => {
    await core.moveClock(sign * random.pick(CLOCK_STEPS_MS));
    return () => core.moveClock(0);
  };
  // At the worst time: approved posts are deleted, and nothing of that can be stored. Every other time, the core is
  // then left alive, since a restart would hide whatever it wrongly believes to be on the disk.
  async function fillDisk() {
    day.isCoreSpared = (day.faults['disk full'] ?? 0) % 2 === 0;
    let desk;
    await day.until(async () => (desk = await orNothing(core.call('desk')))?.onAir, 5000);
    const end = await core.fillDisk();
    const fromFeed = desk?.rundown.find(({ graphic }) => graphic.post.network === 'feed');
    for (const item of [desk?.onAir, fromFeed]) crowd.change(item?.graphic.post.id, 'remove');
    return async () => {
      end();
      await setTimeout(1000);
      day.isCoreSpared = false;
    };
  }
  const sources = {
    'X cut': trouble('x', x.refuse, x.accept),
    'X stalled': trouble('x', () => (x.isSilent = true), x.reset),
    'Bluesky cut': trouble('bluesky', bluesky.refuse, bluesky.accept),
    'Bluesky stalled': trouble('bluesky', () => (bluesky.isSilent = true), bluesky.reset),
    'match data cut': trouble('matchData', matchData.refuse, matchData.accept),
  };
  const outputs = {
    'CasparCG cut': () => caspar.stop().then(() => caspar.start),
    'CasparCG stalled': () => ((caspar.fault = 'silent'), () => (caspar.fault = undefined)),
    'overlay cut': () => (overlay.cut(), overlay.cut),
    'overlay stalled': () => (overlay.stall(), overlay.cut),
  };
  const machine = {
    'clock ahead': moveClock(1),
    'clock behind': moveClock(-1),
    ...(process.platform === 'linux' && { 'disk full': fillDisk }),
  };
  return [sources, outputs, machine];
}

/** A third of the kills are the encoder's, if there is one. Some of the core's come while it is still starting. */
async function killRepeatedly(day, core, random, { kills, stormMs, hasEncoder }) {
  const startMs = performance.now();
  for (let kill = 0; kill < kills; kill++) {
    const isEarly = kill % 3 === 0 && kill > 0 && random.chance(0.3);
    const dueMs = startMs + ((kill + random.next()) / kills) * stormMs;
    if (!isEarly) await core.up();
    await setTimeout(isEarly ? 600 * random.next() : Math.max(1500 * random.next(), dueMs - performance.now()));
    const choice = random.next();
    const wasEncoder = hasEncoder && kill % 3 === 1 && (await day.until(() => core.order('killEncoder', choice), 5000));
    if (!wasEncoder) await day.until(() => !day.isCoreSpared, Infinity).then(() => core.kill());
    day.count(wasEncoder ? 'encoder killed' : 'core killed');
  }
}

/** Lasts until every kill has been made and every kind of fault caused, and leaves all of them mended. */
export async function storm(day, core, crowd, outputs, plan) {
  let isRaging = true;
  const killing = killRepeatedly(day, core, day.newRandom(), plan);
  const groups = faultGroups(day, core, crowd, outputs, day.newRandom()).map(async (group) => {
    const random = day.newRandom();
    for (let round = 0; round === 0 || isRaging; round++) {
      for (const [name, begin] of shuffled(Object.entries(group), random.next)) {
        if (round > 0 && !isRaging) break;
        await setTimeout(random.next() * Math.min(6000, plan.stormMs / 12));
        const end = await begin();
        day.count(name);
        await setTimeout(1000 + random.next() * Math.min(5000, plan.stormMs / 8));
        await end();
      }
    }
  });
  await Promise.all([Promise.all([killing, setTimeout(plan.stormMs)]).then(() => (isRaging = false)), ...groups]);
}
