import { readFileSync } from 'node:fs';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { resourcePath } from '../../base/paths.ts';
import { ownWords } from '../../base/text/entities.ts';
import type { Base } from './base.ts';
import type { Range } from './calibrated-linear.ts';
import { servedGraph } from './served-graph.ts';
import { openTokenizer } from './tokenizer.ts';

const MAX_TOKENS = 128;

/** The range of each layer's input, over a fixed set of varied texts. */
export async function measureRanges(base: Base): Promise<Range[]> {
  const { graph, probes } = servedGraph(base.bert);
  const session = await InferenceSession.create(graph.model(probes), { intraOpNumThreads: 1 });
  const tokenize = openTokenizer(base, MAX_TOKENS);
  const ranges: Range[] = [];
  for (const text of readFileSync(resourcePath('calibration.txt'), 'utf8').split('\n')) {
    const ids = BigInt64Array.from(tokenize(ownWords(text)), BigInt);
    const outputs = await session.run({ input_ids: new Tensor(ids, [1, ids.length]) });
    probes.forEach((probe, index) => {
      const width = outputs[probe]!.dims.at(-1)!;
      ranges[index] ??= { least: new Float32Array(width), most: new Float32Array(width) };
      extendRange(ranges[index], outputs[probe]!.data as Float32Array);
    });
  }
  await session.release();
  // Processors differ in the last bits, and every machine should make the same model.
  return ranges.map(({ least, most }) => ({ least: least.map(Math.f16round), most: most.map(Math.f16round) }));
}

function extendRange({ least, most }: Range, rows: Float32Array) {
  for (let start = 0; start < rows.length; start += least.length) {
    for (let channel = 0; channel < least.length; channel++) {
      const value = rows[start + channel]!;
      if (value < least[channel]!) least[channel] = value;
      if (value > most[channel]!) most[channel] = value;
    }
  }
}
