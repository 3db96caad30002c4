import { z } from 'zod';
import type { Tensor, Tensors } from '../model-files/tensor-file.ts';
import { sideBySide } from './matrices.ts';

export const MATRICES = ['qkv', 'attentionOutput', 'intermediate', 'output'] as const;
export type MatrixName = (typeof MATRICES)[number];

/** A linear layer's weight is [inputs, outputs]; a layer norm's is [width]. */
export type Affine = Record<'weight' | 'bias', Tensor>;

/** `qkv` is query, key and value side by side. `intermediate` and `output` are the feed-forward block. */
export type BertLayer = Record<MatrixName | 'attentionNorm' | 'outputNorm', Affine>;

export interface Bert {
  width: number;
  heads: number;
  epsilon: number;
  words: Tensor;
  /** With the first token type's embedding added, as every text is a single segment. */
  positions: Tensor;
  norm: Affine;
  layers: BertLayer[];
}

const count = z.number().int().positive();

export const BertConfig = z.discriminatedUnion('model_type', [
  z.object({
    model_type: z.literal('bert'),
    num_hidden_layers: count,
    num_attention_heads: count,
    layer_norm_eps: z.number().default(1e-12),
    hidden_act: z.literal('gelu').optional(),
    position_embedding_type: z.literal('absolute').optional(),
  }),
  z.object({
    model_type: z.literal('distilbert'),
    n_layers: count,
    n_heads: count,
    activation: z.literal('gelu').optional(),
  }),
]);
export type BertConfig = z.infer<typeof BertConfig>;

const NAMES = {
  bert: {
    qkv: ['attention.self.query', 'attention.self.key', 'attention.self.value'],
    attentionOutput: ['attention.output.dense'],
    attentionNorm: ['attention.output.LayerNorm'],
    intermediate: ['intermediate.dense'],
    output: ['output.dense'],
    outputNorm: ['output.LayerNorm'],
  },
  distilbert: {
    qkv: ['attention.q_lin', 'attention.k_lin', 'attention.v_lin'],
    attentionOutput: ['attention.out_lin'],
    attentionNorm: ['sa_layer_norm'],
    intermediate: ['ffn.lin1'],
    output: ['ffn.lin2'],
    outputNorm: ['output_layer_norm'],
  },
};

/** Checkpoints differ in their prefixes, and old ones call a layer norm's parts gamma and beta. */
const plainName = (name: string) =>
  name
    .replace(/^(bert\.|distilbert\.)?(encoder\.|transformer\.)?/, '')
    .replace(/gamma$/, 'weight')
    .replace(/beta$/, 'bias');

/** Gathers a BERT or DistilBERT from its named tensors, whose linear weights are [inputs, outputs]. */
export function bertFrom(config: BertConfig, tensors: Tensors): Bert {
  const byName = new Map(Object.entries(tensors).map(([name, tensor]) => [plainName(name), tensor]));
  function find(name: string): Tensor {
    if (!byName.has(name)) throw new Error(`its weights lack ${name}`);
    return byName.get(name)!;
  }
  const joined = (names: string[]) => (names.length > 1 ? sideBySide(names.map(find)) : find(names[0]!));
  const affine = (prefix: string, names: string[]): Affine => ({
    weight: joined(names.map((name) => `${prefix}.${name}.weight`)),
    bias: joined(names.map((name) => `${prefix}.${name}.bias`)),
  });
  const layerAt = (index: number) =>
    Object.entries(NAMES[config.model_type]).map(([part, names]) => [part, affine(`layer.${index}`, names)]);

  const [depth, heads, epsilon] =
    config.model_type === 'bert'
      ? [config.num_hidden_layers, config.num_attention_heads, config.layer_norm_eps]
      : [config.n_layers, config.n_heads, 1e-12];
  const { shape, data } = find('embeddings.position_embeddings.weight');
  const width = shape[1]!;
  const types = byName.get('embeddings.token_type_embeddings.weight')?.data;
  return {
    width,
    heads,
    epsilon,
    words: find('embeddings.word_embeddings.weight'),
    positions: { shape, data: data.map((value, i) => value + (types?.[i % width] ?? 0)) },
    norm: affine('embeddings', ['LayerNorm']),
    layers: Array.from({ length: depth }, (_, index) => Object.fromEntries(layerAt(index)) as BertLayer),
  };
}

/** A shallower encoder, of those layers alone. */
export const withLayers = (bert: Bert, kept?: readonly number[]): Bert =>
  kept ? { ...bert, layers: kept.map((index) => bert.layers[index]!) } : bert;
