import { AutoTokenizer } from '@huggingface/transformers';
import type { Base } from './base.ts';

/** Turns a text into ids, as serving does. A long one is cut, and keeps its closing token. */
export async function openTokenizer({ folder, bert }: Base, maxTokens: number) {
  const tokenizer = await AutoTokenizer.from_pretrained(folder);
  const limit = Math.min(maxTokens, bert.positions.shape[0]!);
  return (text: string): number[] => {
    const ids = tokenizer.encode(text);
    return ids.toSpliced(limit - 1, ids.length - limit);
  };
}
