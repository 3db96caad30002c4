import { join } from 'node:path';
import type { Writable } from 'node:stream';
import { createStream } from 'rotating-file-stream';

/** An error's message may quote a post or a key, so only its kind and where it arose are kept. */
function withoutMessage(error: unknown) {
  if (!(error instanceof Error)) return undefined;
  const frames = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length).match(/^ +at .*$/gm);
  return {
    kind: error.name,
    code: (error as NodeJS.ErrnoException).code,
    at: frames?.slice(0, 5).map((line) => line.trim()),
  };
}

/** `logs/touchline.log`: a JSON object a line, in at most five files of 1 MB. */
export function openLog(home: string) {
  let stream: Writable | undefined;
  // A full disk must not stop the desk for the sake of its log. It ends the stream, and the next line opens another.
  const open = (): Writable =>
    (createStream('touchline.log', { path: join(home, 'logs'), size: '1M', rotate: 4 }) as Writable).on(
      'error',
      () => {},
    );
  return {
    write(event: string, error?: unknown) {
      if (!stream || stream.errored) stream = open();
      if (stream.writable) stream.write(`${JSON.stringify({ at: new Date(), event, error: withoutMessage(error) })}\n`);
    },
    close: () => new Promise<void>((resolve) => (stream ? stream.end(resolve) : resolve())),
  };
}
