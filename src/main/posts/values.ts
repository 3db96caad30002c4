import { decodeHTMLStrict } from 'entities/decode';
import { InputError } from '../base/errors.ts';

/** A parsed JSON object, of which nothing is known yet. */
export type Fields = Record<string, unknown>;

const NOTHING: Fields = Object.freeze({});

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const fields = (value: unknown) => (isFields(value) ? value : NOTHING);
export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const string = (value: unknown) => (typeof value === 'string' ? value : undefined);
export const filled = (value: unknown) => (typeof value === 'string' && value ? value : undefined);
export const flag = (value: unknown) => (typeof value === 'boolean' ? value : undefined);

/** X's archives write their counts as strings. */
export function count(value: unknown) {
  const number = typeof value === 'string' && value ? Number(value) : value;
  return typeof number === 'number' && number >= 0 && number < Infinity ? number : undefined;
}

/** Bluesky gives this one to every account whose own handle it cannot verify. */
export const realHandle = (handle: string | undefined) => (handle === 'handle.invalid' ? undefined : handle);

export const unescaped = (text: string) => (text.includes('&') ? decodeHTMLStrict(text) : text);

/** JSON.parse has dropped digits from an id; a caller that has the JSON's text can parse it again. */
export class RoundedIdError extends InputError {}

/** As in 1.04860E+18, which is what a spreadsheet leaves of an id. */
export const isExponential = (text: string) => /^\d(?:[.,]\d+)?e\+\d\d$/i.test(text);

export function id(value: unknown) {
  if (typeof value === 'string')
    return value && !isExponential(value) && !/^\d{16,}\.0$/.test(value) ? value : undefined;
  if (typeof value !== 'number') return undefined;
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return String(value);
  throw new RoundedIdError(`the id ${value} has lost digits as a number: write it as a string`);
}

export const excerpt = (value: unknown) => {
  const text = typeof value === 'object' && value ? (Array.isArray(value) ? 'a list' : 'an object') : String(value);
  const short = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return typeof value === 'string' ? JSON.stringify(short) : short;
};

export function requiredText(value: unknown, field = 'text') {
  if (typeof value === 'string') return value;
  throw new InputError(value == null ? `no "${field}" field` : `"${field}" must be a string, not ${excerpt(value)}`);
}

/** Without the keys whose value is undefined; undefined if none is left. */
export function defined<T extends object>(object: T): T | undefined {
  let kept: Partial<T> | undefined;
  for (const key in object) if (object[key] !== undefined) (kept ??= {} as Partial<T>)[key] = object[key];
  return kept as T | undefined;
}

/** The value at the end of a path of keys, if there is one. */
export const dig = (value: unknown, ...keys: string[]) => keys.reduce((inner, key) => fields(inner)[key], value);

/** Runs `read`, and passes the user's fault to `onFault` where it would have been thrown. */
export function attempt<T>(read: () => T, onFault: (error: InputError) => void): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof RoundedIdError) throw error;
    onFault(error);
    return undefined;
  }
}
