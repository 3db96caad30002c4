import { MINUTE_MS } from '../../shared/durations.ts';

const whole = new Intl.NumberFormat('en-GB');
const short = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const hourAndMinute = new Intl.DateTimeFormat('en-GB', { timeStyle: 'short' });
const day = new Intl.DateTimeFormat('en-GB', { weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' });

export const count = (value: number) => whole.format(value);
export const compact = (value: number) => short.format(value);
export const estimate = (value: number) => (value < 1 ? '<1' : `~${compact(value)}`);
export const percent = (share: number) => `${Math.round(share * 100)}%`;
export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? '' : 's'}`;
export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const timeOfDay = (time: number | string) => hourAndMinute.format(new Date(time));
export const dayOf = (time: number | string) => day.format(new Date(time));

/** "40s", "12m", "3h" or "2d". */
export function age(elapsedMs: number): string {
  const seconds = Math.max(0, Math.floor(elapsedMs / 1000));
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 86_400 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}

/** A length of air time, such as "1:05". */
export const runningTime = (seconds: number) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;

/** Up to two letters that stand in for a picture. Emoji and ornaments in a name are passed over. */
export function initials(name: string): string {
  const words = name.normalize('NFKC').match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'’]*/gu) ?? [];
  return (
    words
      .slice(0, 2)
      .map((word) => String.fromCodePoint(word.codePointAt(0)!).toUpperCase())
      .join('') || '?'
  );
}

/** For a `datetime-local` field, which holds this machine's wall time. */
export function toLocalInput(time: number | string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 19);
}

export const fromLocalInput = (value: string) => (value ? new Date(value).toISOString() : undefined);

export const LOCAL_ZONE = hourAndMinute.resolvedOptions().timeZone;
