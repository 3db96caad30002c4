import { EventEmitter, once } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { EncoderPool } from '../../../../src/main/ml/encoder/encoder-pool.ts';

const TEXTS = ['What a goal', 'A superb strike into the net'];

/** Time passes for the watchdog only when the test says so. */
async function startPool() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const states = [];
  const changes = new EventEmitter();
  function onStatus({ state }) {
    states.push(state);
    changes.emit(state);
  }
  const pool = new EncoderPool({ provider: 'cpu', processes: 1, onStatus });
  onTestFinished(() => {
    pool.close();
    vi.useRealTimers();
  });
  const expected = await pool.embed(TEXTS);
  states.length = 0;
  return { pool, states, changes, expected };
}

async function pass(ms) {
  await new Promise(setImmediate);
  vi.advanceTimersByTime(ms);
  await new Promise(setImmediate);
}

describe.skipIf(process.platform === 'win32')('an encoder process', () => {
  test.each(['busy', 'idle'])('that hangs while %s is replaced within 5 s, and is not called ready', async (when) => {
    const { pool, states, expected } = await startPool();
    const [hung] = pool.pids;
    process.kill(hung, 'SIGSTOP');
    const embedding = when === 'busy' ? pool.embed(TEXTS) : undefined;
    await pass(1500);
    expect(pool.status.state).toBe('loading');
    await pass(2000);
    expect(pool.pids).toHaveLength(1);
    expect(pool.pids).not.toContain(hung);
    expect(pool.status.state).toBe('loading');
    expect(await (embedding ?? pool.embed(TEXTS))).toEqual(expected);
    expect(states).toEqual(['loading', 'ready']);
  });

  test('that is only starved gets the time it needs, and less again once the machine recovers', async () => {
    const { pool, changes, expected } = await startPool();
    /** Holds the process still for 5 s of a job, and says whether it was left to finish. */
    async function survivesStarving() {
      const [pid] = pool.pids;
      process.kill(pid, 'SIGSTOP');
      const embedding = pool.embed(TEXTS);
      await pass(5000);
      const survives = pool.pids.includes(pid);
      if (survives) process.kill(pid, 'SIGCONT');
      return { survives, embedding };
    }
    const first = await survivesStarving();
    expect(first.survives).toBe(false);
    // The replacement is starved as soon as it has taken the job over.
    const [pid] = pool.pids;
    changes.once('ready', () => process.kill(pid, 'SIGSTOP'));
    await once(changes, 'ready');
    await pass(5000);
    expect(pool.pids).toEqual([pid]);
    process.kill(pid, 'SIGCONT');
    expect(await first.embedding).toEqual(expected);

    const second = await survivesStarving();
    expect(second.survives).toBe(true);
    expect(await second.embedding).toEqual(expected);

    await pool.embed(TEXTS);
    const third = await survivesStarving();
    expect(third.survives).toBe(false);
    expect(await third.embedding).toEqual(expected);
  });
});
