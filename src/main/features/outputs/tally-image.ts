import { crc32, deflateSync } from 'node:zlib';
import type { Tally } from '../../../shared/contract/desk.ts';
import { LAMP_COLOURS, lampOf } from '../../../shared/tally-lamp.ts';

const SIZE = 72;

function chunk(kind: string, data: Buffer): Buffer {
  const framed = Buffer.concat([Buffer.alloc(4), Buffer.from(kind), data, Buffer.alloc(4)]);
  framed.writeUInt32BE(data.length);
  framed.writeUInt32BE(crc32(framed.subarray(4, -4)), framed.length - 4);
  return framed;
}

/** The desk's state as a PNG of one colour: a polled image is the only feedback of Companion's HTTP module. */
export function tallyImage(tally: Tally) {
  const colour = LAMP_COLOURS[lampOf(tally)];
  const pixels = Buffer.from(`00${colour.repeat(SIZE)}`.repeat(SIZE), 'hex');
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', Buffer.from([0, 0, 0, SIZE, 0, 0, 0, SIZE, 8, 2, 0, 0, 0])),
    chunk('IDAT', deflateSync(pixels)),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
