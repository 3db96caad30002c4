import type { TableMapping } from '../../shared/table-mapping.ts';
import { InputError, withoutUploadFolder } from '../base/errors.ts';
import { LIMITS } from './limits.ts';
import type { ReadContext } from './read-context.ts';

export interface Listeners {
  /** Called for each damaged record, with a line that names the file, the place and the cause. */
  onSkip?(message: string): void;
  onWarning?(message: string): void;
}

/** One line, with nothing in it that a terminal would obey. */
const line = (name: string, message: string) =>
  `${withoutUploadFolder(name)}${/^(?:line \d|sheet ")/.test(message) ? ',' : ':'} ${message}`.replace(
    /[\p{Cc}\u2028\u2029]+/gu,
    ' ',
  );

/** A fault that already names its file. */
export class FileError extends InputError {
  static from(name: string, error: unknown) {
    if (error instanceof FileError) return error;
    if (!(error instanceof InputError)) throw error;
    return new FileError(line(name, error.message));
  }
}

/** Holds a file's messages back until it gives a post, so that one with none gets a single line. */
export function fileReport(name: string, listeners: Listeners, mapping?: TableMapping) {
  let held: (() => void)[] | undefined = [];
  let firstFault: string | undefined;
  const warned = new Set<string>();
  const say = (tell: () => void) => (held ? held.push(tell) : tell());
  const noPosts = () => new FileError(firstFault ?? line(name, 'there are no posts in it'));

  const reading: ReadContext = {
    mapping,
    skip(place, cause) {
      const message = line(name, `${place}: ${cause}`);
      firstFault ??= message;
      say(() => listeners.onSkip?.(message));
    },
    warn(message) {
      if (!warned.has(message) && warned.size < 100) say(() => listeners.onWarning?.(line(name, message)));
      if (warned.size < 100) warned.add(message);
    },
  };
  return {
    reading,
    /** Call with the size of each batch. */
    count(posts: number) {
      if (held && posts === 0 && held.length > LIMITS.faultsBeforeFirstPost) throw noPosts();
      if (posts === 0) return;
      for (const tell of held ?? []) tell();
      held = undefined;
    },
    finish() {
      if (held) throw noPosts();
    },
  };
}
