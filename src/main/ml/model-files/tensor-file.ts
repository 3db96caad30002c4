import { readFileSync, writeFileSync } from 'node:fs';

export interface Tensor {
  shape: number[];
  data: Float32Array;
}
export type Tensors = Record<string, Tensor>;

type Header = Record<string, { dtype?: string; shape: number[]; data_offsets: [number, number] }>;

/** Writes safetensors in half precision: 8 bytes of length, a JSON header, then the values. */
export function writeTensors(path: string, tensors: Tensors) {
  const header: Header = {};
  let offset = 0;
  const blocks = Object.entries(tensors).map(([name, { shape, data }]) => {
    const block = Buffer.from(new Float16Array(data).buffer);
    header[name] = { dtype: 'F16', shape, data_offsets: [offset, (offset += block.length)] };
    return block;
  });
  const json = JSON.stringify(header);
  const padded = Buffer.from(json.padEnd(Math.ceil(json.length / 8) * 8));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(padded.length));
  writeFileSync(path, Buffer.concat([length, padded, ...blocks]));
}

export const readTensors = (path: string) => parseTensors(readFileSync(path), path);

/** The tensors in half or single precision. A checkpoint from the hub may also hold metadata and integers. */
export function parseTensors(file: Buffer, path: string): Tensors {
  const start = 8 + Number(file.readBigUInt64LE());
  const header: Header = JSON.parse(file.toString('utf8', 8, start));
  const tensors: Tensors = {};
  for (const [name, { dtype, shape, data_offsets: offsets }] of Object.entries(header)) {
    if (dtype !== 'F16' && dtype !== 'F32') continue;
    if (start + offsets[1] > file.length) throw new Error(`${path} is cut short`);
    // A copy, as a tensor need not start on a multiple of its values' size.
    const { buffer } = new Uint8Array(file.subarray(start + offsets[0], start + offsets[1]));
    tensors[name] = {
      shape,
      data: dtype === 'F16' ? new Float32Array(new Float16Array(buffer)) : new Float32Array(buffer),
    };
  }
  return tensors;
}
