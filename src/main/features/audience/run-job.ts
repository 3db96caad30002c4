import { addAbortListener } from 'node:events';
import { type Report, WorkProcess } from '../../base/work-process.ts';
import type { JOBS } from './jobs.ts';

type Jobs = typeof JOBS;

/** Runs a job in a process of its own. */
export async function runJob<Name extends keyof Jobs>(
  name: Name,
  input: Parameters<Jobs[Name]>[0],
  signal: AbortSignal,
  report?: Report,
) {
  signal.throwIfAborted();
  const worker = new WorkProcess<Jobs>('audience-worker');
  using _stopping = addAbortListener(signal, () => void worker.stop());
  try {
    return await worker.call(name, input, report);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    void worker.stop();
  }
}
