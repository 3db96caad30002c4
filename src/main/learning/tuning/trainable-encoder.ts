import { InferenceSession, Tensor } from 'onnxruntime-node';
import { bertGraph, STATES } from '../../ml/bert/bert-graph.ts';
import type { Bert } from '../../ml/bert/bert.ts';
import { gradientName, type Precision } from '../../ml/bert/linear.ts';
import { Matrix } from '../../ml/nn/matrix.ts';
import type { Parameters } from '../../ml/nn/parameter.ts';
import { pool } from './pooling.ts';

const D_STATES = gradientName(STATES);
/** On a CPU, a larger run is no faster, as it no longer fits the cache. */
const TOKENS_A_RUN = { cpu: 640, webgpu: 4096 };
const MOST_PADDING = 1.3;

export interface Runtime {
  provider: 'cpu' | 'webgpu';
  /** Of the base's matrices. What is learnt is always in fp32. */
  precision: Precision;
  /** 0, the default, is one for each core. */
  threads?: number;
}

export interface ForwardPass {
  embeddings: Matrix;
  /** Adds to the gradients of the encoder's parameters. */
  backward(dEmbeddings: Matrix): Promise<void>;
}

interface Sessions {
  forward: InferenceSession;
  /** Absent where nothing is learnt. */
  backward?: InferenceSession;
}

/**
 * An encoder whose passes are ONNX graphs, so that training runs on the runtime's own kernels. The backward graph
 * repeats the forward one, which is quicker than carrying every activation out of the runtime and in again.
 */
export class TrainableEncoder {
  /** The adapter's. */
  readonly parameters: Parameters;
  readonly provider: Runtime['provider'];
  readonly #width: number;
  readonly #sessions: Sessions;

  static async create(bert: Bert, adapter: Parameters, { provider, precision, threads = 0 }: Runtime) {
    const { graph, backward } = bertGraph(bert, precision, adapter);
    backward(graph.input(D_STATES, 'FLOAT', ['texts', 'tokens', bert.width]));
    const open = (outputs: string[]) =>
      InferenceSession.create(graph.model(outputs), {
        executionProviders: [provider],
        intraOpNumThreads: threads,
        // Batches differ in shape, and one session's idle threads must not spin while the other works.
        enableMemPattern: false,
        extra: { session: { intra_op: { allow_spinning: '0' } } },
        logSeverityLevel: 3,
      });
    const gradients = Object.keys(adapter).map(gradientName);
    const sessions = {
      forward: await open([STATES]),
      backward: gradients.length > 0 ? await open(gradients) : undefined,
    };
    return new TrainableEncoder(adapter, provider, bert.width, sessions);
  }

  private constructor(parameters: Parameters, provider: Runtime['provider'], width: number, sessions: Sessions) {
    this.parameters = parameters;
    this.provider = provider;
    this.#width = width;
    this.#sessions = sessions;
  }

  /** Each text is a list of token ids. */
  async forward(texts: readonly number[][]): Promise<ForwardPass> {
    const embeddings = new Matrix(2 * this.#width).resize(texts.length);
    const runs: (ForwardPass & { rows: number[] })[] = [];
    for (const rows of groupsOfLikeLength(texts, TOKENS_A_RUN[this.provider])) {
      const pass = await this.#run(rows.map((row) => texts[row]!));
      rows.forEach((row, i) => embeddings.setRow(row, rowOf(pass.embeddings, i)));
      runs.push({ ...pass, rows });
    }
    async function backward(dEmbeddings: Matrix) {
      for (const run of runs) {
        const part = new Matrix(embeddings.columns).resize(run.rows.length);
        run.rows.forEach((row, i) => part.setRow(i, rowOf(dEmbeddings, row)));
        await run.backward(part);
      }
    }
    return { embeddings, backward };
  }

  async close() {
    await this.#sessions.forward.release();
    await this.#sessions.backward?.release();
  }

  async #run(texts: number[][]): Promise<ForwardPass> {
    const lengths = texts.map(({ length }) => length);
    const tokens = Math.max(...lengths);
    const padded = (valueOf: (id?: number) => number) => {
      const values = texts.flatMap((ids) => Array.from({ length: tokens }, (_, i) => valueOf(ids[i])));
      return new Tensor(BigInt64Array.from(values, BigInt), [texts.length, tokens]);
    };
    const learnt = Object.entries(this.parameters);
    const feeds = {
      input_ids: padded((id) => id ?? 0),
      attention_mask: padded((id) => Number(id !== undefined)),
      ...Object.fromEntries(learnt.map(([name, { data, shape }]) => [name, new Tensor(data, shape)])),
    };
    const { data, dims } = (await this.#sessions.forward.run(feeds))[STATES]!;
    const pooled = pool(data as Float32Array, lengths, this.#width);
    const backward = async (dEmbeddings: Matrix) => {
      const dStates = new Tensor(pooled.backward(dEmbeddings), dims);
      const gradients = await this.#sessions.backward!.run({ ...feeds, [D_STATES]: dStates });
      for (const [name, { gradient }] of learnt) {
        const change = gradients[gradientName(name)]!.data as Float32Array;
        for (let i = 0; i < change.length; i++) gradient[i]! += change[i]!;
      }
    };
    return { embeddings: pooled.embeddings, backward };
  }
}

export const rowOf = ({ data, columns }: Matrix, row: number) => data.subarray(row * columns, (row + 1) * columns);

function groupsOfLikeLength(texts: readonly number[][], mostTokens: number): number[][] {
  const groups: number[][] = [];
  for (const row of [...texts.keys()].toSorted((a, b) => texts[a]!.length - texts[b]!.length)) {
    const group = groups.at(-1);
    const { length } = texts[row]!;
    const fits =
      group && (group.length + 1) * length <= mostTokens && length <= MOST_PADDING * texts[group[0]!]!.length + 2;
    if (fits) group.push(row);
    else groups.push([row]);
  }
  return groups;
}
