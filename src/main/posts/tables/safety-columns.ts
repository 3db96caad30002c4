import { isWarningLabel } from '../formats/bluesky.ts';
import { flagIn, present } from './cells.ts';
import { squashed } from './column-names.ts';

const QUOTE = 'quoted?(?:status|tweet|post)?';
const OF_ANY = `(?:data|tweet|post)?(?:is)?(?:${QUOTE})?(?:user|author|account)?(?:legacy)?(?:is)?`;
const named = (pattern: string) => new RegExp(`^(?:${pattern})$`);

const QUOTE_PARTS = {
  text: named(`${QUOTE}(?:full)?(?:text|body|content)`),
  id: named(`${QUOTE}id(?:str)?`),
  handle: named(`${QUOTE}(?:(?:user|author)?(?:screenname|username|handle)|author)`),
};

/** Each kind of column that can mark a post as sensitive, and the cells that do. */
const MARKS: [name: RegExp, marks: (cell: string) => boolean][] = [
  [
    named(`${OF_ANY}(?:withheld(?:copyright|scope|incountries|countrycodes)?|protected|spoilertext|contentwarning)`),
    (cell) => flagIn(cell) ?? true,
  ],
  [named(`(?:is)?${QUOTE}(?:is|possibly)?sensitive`), (cell) => flagIn(cell) ?? true],
  [named(`${OF_ANY}visibility`), (cell) => /^(?:private|direct)$/i.test(cell)],
];
const LABELS = named(`${OF_ANY}labels`);

/** The columns that no mapping can switch off: a quoted post, which would air too, and the marks of a network. */
export function safetyColumns(names: readonly string[]) {
  const keys = names.map(squashed);
  const where = (name: RegExp) => keys.flatMap((key, index) => (name.test(key) ? index : []));
  const marks = MARKS.flatMap(([name, isMark]) => where(name).map((index) => ({ index, isMark })));
  const labels = where(LABELS);
  const quote = { text: where(QUOTE_PARTS.text), id: where(QUOTE_PARTS.id), handle: where(QUOTE_PARTS.handle) };
  return {
    quoteIn: (row: readonly string[], part: keyof typeof quote) =>
      quote[part].map((index) => present(row[index])).find(Boolean),
    isMarked: (row: readonly string[]) =>
      marks.some(({ index, isMark }) => present(row[index]) && isMark(row[index]!.trim())),
    /** Only for Bluesky's posts: in other tables "labels" are the analyst's own. */
    isLabelled: (row: readonly string[]) =>
      labels.some((index) => row[index]?.match(/!?[a-z-]+/g)?.some(isWarningLabel)),
  };
}

export type SafetyColumns = ReturnType<typeof safetyColumns>;
