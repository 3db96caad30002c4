import { Fault } from '../fault.ts';
import { unreachable } from '../request.ts';
import { TIMING } from '../timing.ts';
import type { XApi } from './api.ts';

/** Many times the longest post, with its author and the post that it quotes. */
const MAX_LINE_CHARS = 2 ** 21;

/**
 * One connection to the filtered stream, as the whole lines of each chunk. It gives an empty list as soon as it is
 * connected, and for each heartbeat. It ends only by throwing.
 */
export async function* streamLines(api: XApi, signal: AbortSignal): AsyncGenerator<string[], never> {
  const hangUp = new AbortController();
  const stall = setTimeout(() => hangUp.abort(), TIMING.stallMs);
  try {
    const body = await api.stream(AbortSignal.any([signal, hangUp.signal]));
    yield [];
    const decoder = new TextDecoder();
    let rest = '';
    for await (const chunk of body) {
      stall.refresh();
      const lines = decoder.decode(chunk, { stream: true }).split('\n');
      lines[0] = rest + lines[0];
      rest = lines.pop()!;
      yield lines.filter((line) => line.trim());
      if (rest.length > MAX_LINE_CHARS) throw new Fault('http', 'X sent a line with no end. Reconnecting.');
    }
    throw new Fault('network', 'X closed the stream. Reconnecting.');
  } catch (error) {
    if (hangUp.signal.aborted) throw new Fault('network', 'X has gone silent. Reconnecting.');
    throw error instanceof Fault ? error : unreachable('X', error);
  } finally {
    clearTimeout(stall);
    hangUp.abort();
  }
}
