import type { TableMapping } from '../../shared/table-mapping.ts';
import type { Removals } from './removals.ts';

/** What a reader is told of one file, and where it reports. A place is "line 12" or "row 3". */
export interface ReadContext extends Removals {
  mapping?: TableMapping;
  /** The mapping's time zone. */
  fromZone?(wallMs: number): number;
  skip(place: string, cause: string): void;
  /** Said once for a file, however often it is called. */
  warn(message: string): void;
}

/** A file's text in pieces. Each call starts again from its beginning. */
export type Text = () => AsyncIterable<string>;
