import { DAY_MS } from '../../shared/durations.ts';

export type DateOrder = 'day-first' | 'month-first' | 'year-first';

/** A date and time as written. Each reading is the clock's time, counted as if it were UTC. */
export interface WrittenTime {
  /** Several where the order of day and month is open; `order` is set wherever it had to be assumed. */
  readings: { wallMs: number; order?: DateOrder }[];
  /** Absent if the text names no zone. */
  offsetMs?: number;
  /** A zone that is named but not known, such as IST. */
  unknownZone?: string;
  hasClock: boolean;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
// Abbreviations that name several zones, such as CST and IST, are left out.
export const ZONE_HOURS = new Map(
  Object.entries({ z: 0, utc: 0, gmt: 0, bst: 1, cet: 1, cest: 2, eet: 2, eest: 3, jst: 9, aest: 10, aedt: 11 }).concat(
    Object.entries({ est: -5, edt: -4, cdt: -5, mst: -7, mdt: -6, pst: -8, pdt: -7 }),
  ),
);

const CLOCK =
  /(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?(?:\s*([ap])\.?m\b\.?)?(?:\s*(?:utc|gmt)?\s*([+-])(\d\d?)(?::?(\d\d))?(?![\d/.-]))?/;
const FILLER = /\(.*\)|\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\b(?:at|of|t)\b|(?<=\d)(?:st|nd|rd|th|t)\b/g;

/** Seconds, milliseconds or microseconds since 1970, or a spreadsheet's days since 1900. */
function numberedTime(text: string): WrittenTime | undefined {
  const value = Number(text.replace(',', '.'));
  if (value >= 36_526 && value < 73_051) {
    return { readings: [{ wallMs: Math.round((value - 25_569) * 86_400) * 1000 }], hasClock: value % 1 > 0 };
  }
  const wallMs = [1000, 1, 1e-3, 1e-6].map((unit) => Math.round(value * unit)).find((ms) => ms >= 1e12 && ms < 4.1e12);
  return wallMs ? { readings: [{ wallMs }], offsetMs: 0, hasClock: true } : undefined;
}

function dayMs(year: string, month: string | number, day: string) {
  if (year.length !== 4 && year.length !== 2) return NaN;
  const date = new Date(Date.UTC(+year + (year.length === 2 ? 2000 : 0), +month - 1, +day));
  const exists = date.getUTCMonth() === +month - 1 && date.getUTCDate() === +day;
  return exists && (year.length === 2 || +year >= 1900) ? date.getTime() : NaN;
}

function dayReadings(text: string, month: number | undefined): WrittenTime['readings'] {
  const numbers = /^\s*(\d{4})(\d\d)(\d\d)\D*$/.exec(text)?.slice(1) ?? text.match(/\d+/g) ?? [];
  const [a = '', b = '', c = ''] = numbers;
  if (numbers.length !== (month ? 2 : 3)) return [];
  if (month) return [{ wallMs: a.length === 4 ? dayMs(a, month, b) : dayMs(b, month, a) }];
  if (a.length === 4) return [{ wallMs: dayMs(a, b, c) }];
  // Nowhere puts the month first between dots.
  if (/\d\.\s?\d/.test(text) && dayMs(c, b, a)) return [{ wallMs: dayMs(c, b, a) }];
  return [
    { wallMs: dayMs(c, b, a), order: 'day-first' },
    { wallMs: dayMs(c, a, b), order: 'month-first' },
    { wallMs: c.length === 2 && text.includes('-') ? dayMs(a, b, c) : NaN, order: 'year-first' },
  ];
}

function clockMs([, hours, minutes, seconds = '0', fraction = '', half]: RegExpExecArray) {
  if (+hours! > (half ? 12 : 24) || +minutes! > 59 || +seconds > 60) return NaN;
  const hour = half ? (+hours! % 12) + (half === 'p' ? 12 : 0) : +hours!;
  return ((hour * 60 + +minutes!) * 60 + +seconds) * 1000 + +fraction.padEnd(3, '0').slice(0, 3);
}

/** Reads the spellings of APIs, programs and spreadsheets. Date libraries settle 01/02/2024 silently; this does not. */
export function readWrittenTime(written: string): WrittenTime | undefined {
  if (written.length > 100) return undefined;
  let text = written.trim().toLowerCase();
  text = text.replace(/^((?:19|20)\d{6})t?(\d\d)(\d\d)(\d\d)(?=z?$)/, '$1 $2:$3:$4');
  if (/^\d+(?:[.,]\d+)?$/.test(text) && text.length !== 8) return numberedTime(text);
  const clock = CLOCK.exec(text);
  const rest = (clock ? text.replace(clock[0], ' ') : text).replace(FILLER, ' ');
  const words: string[] = rest.match(/\p{L}+/gu) ?? [];
  const monthOf = (word: string) => (word.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(word)) + 1);
  const zone = words.filter((word) => !monthOf(word)).join(' ');
  if (zone && (!clock || zone.length > 40)) return undefined;

  const sinceMidnightMs = clock ? clockMs(clock) : 0;
  const readings = dayReadings(rest, words.map(monthOf).find(Boolean))
    .map((reading) => ({ ...reading, wallMs: reading.wallMs + sinceMidnightMs }))
    .filter(({ wallMs }) => !Number.isNaN(wallMs));
  if (readings.length === 0) return text.length === 8 && !clock ? numberedTime(text) : undefined;
  const [sign, hours, minutes = 0] = clock?.slice(6) ?? [];
  const offsetHours = sign ? (sign === '-' ? -1 : 1) * (+hours! + +minutes / 60) : ZONE_HOURS.get(zone);
  if (offsetHours === undefined) return { readings, hasClock: !!clock, unknownZone: zone || undefined };
  return { readings, hasClock: true, offsetMs: Math.round((offsetHours * DAY_MS) / 24) };
}
