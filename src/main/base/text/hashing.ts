const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** FNV-1a over a span of UTF-16 units. Trained weights depend on it, so it must never change. */
export function hashText(text: string, from = 0, to = text.length, seed = FNV_OFFSET): number {
  let hash = seed;
  for (let i = from; i < to; i++) hash = Math.imul(hash ^ text.charCodeAt(i), FNV_PRIME);
  return hash >>> 0;
}

/** One of 2^bits buckets. FNV's low bits are its weakest, so they are mixed upwards first. */
export const bucketOf = (hash: number, bits: number) => Math.imul(hash, 0x9e3779b1) >>> (32 - bits);
