// The encoder's own process: ONNX Runtime blocks its thread, and a crash here must not stop the desk.
import { messageOf } from '../base/errors.ts';
import type { WorkerMessage } from '../ml/encoder/encoder-process.ts';
import { loadOnnxEncoder } from '../ml/encoder/onnx-encoder.ts';

const OFFLINE = 'the download failed. Connect once, or name a copy in Settings or TOUCHLINE_ENCODER.';

const send = (message: WorkerMessage) => process.send?.(message);

function fail(error: unknown) {
  const reason = messageOf(error).split('\n')[0]!;
  // This is all that Node's fetch says of any network failure.
  send({ kind: 'failed', reason: reason === 'fetch failed' ? OFFLINE : reason });
}

process.on('disconnect', () => process.exit());

try {
  const embed = await loadOnnxEncoder(JSON.parse(process.argv[2]!), (share) => send({ kind: 'downloading', share }));
  process.on('message', (texts: string[]) => {
    embed(texts).then((embeddings) => send({ kind: 'embedded', embeddings }), fail);
  });
  send({ kind: 'ready' });
} catch (error) {
  fail(error);
}
