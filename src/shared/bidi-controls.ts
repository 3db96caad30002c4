/** The invisible characters that can change the order in which others are drawn. A left-to-right mark alone cannot. */
export const BIDI_CONTROL = /[\u061c\u200f\u202a-\u202e\u2066-\u2069]/;
/** Each is drawn as a paragraph of its own. */
export const LINE = /[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+/g; // oxlint-disable-line no-control-regex

const ISOLATE_CONTROL = /[\u2066-\u2069]/g;
const [FIRST_STRONG_ISOLATE, POP_ISOLATE] = ['\u2068', '\u2069'];

/** Seals in each line's bidi controls (UAX #9), so that it is drawn the same anywhere and cannot reorder its neighbours. */
export const isolated = (text: string) => text.replace(LINE, (line) => (BIDI_CONTROL.test(line) ? seal(line) : line));

function seal(line: string): string {
  let open = 0;
  const balanced = line.replace(ISOLATE_CONTROL, (control) => {
    // A stray pop would break the seal.
    if (control === POP_ISOLATE && open === 0) return '';
    open += control === POP_ISOLATE ? -1 : 1;
    return control;
  });
  return FIRST_STRONG_ISOLATE + balanced + POP_ISOLATE.repeat(open + 1);
}
